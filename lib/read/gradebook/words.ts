/** What gradebooks write for a mark, for the lack of one, and for a row that is not a student. */
import { isMissing } from "../numbers.ts";
import { isNumeric } from "../table/cell_kinds.ts";

const ABSENT =
  /^(?:[/.]|n\.a\.?|abs|absent|ex|excused|exempt|missing|缺考?|免考|缓考|请假|无)$/i;
/** Blackboard may add the last attempt's mark in brackets. */
const NOT_MARKED =
  /^(?:needs (?:grading|marking|reconciliation)|in progress|muted|pending|submitted|un(?:graded|marked|submitted)|(?:not(?: yet)?|no) (?:graded?|marked|submitted|submission|attempted|started)(?: yet)?|ready to post|未批改|未评分|未提交|待批改)(?: ?\(.*\))?$/i;
const POSTING_POLICY = /^(?:manual posting|muted)(?: \(.*\))?$/i;
const NON_STUDENT_LABEL = new RegExp(
  `^(?:${
    [
      "(?:grand )?totals?",
      "(?:(?:class|overall|group) )?(?:average|avg\\.?|mean|median)(?: (?:score|mark|grade))?",
      "(?:highest|lowest|maximum|minimum)(?: (?:score|mark|grade|point)s?)?",
      "(?:max|min|full|total|top)\\.? (?:possible )?(?:score|mark|grade|point|pt)s?",
      "(?:max(?:imum)? )?(?:points |marks )?possible(?: points)?|out of|max\\.|min\\.",
      "(?:std?|standard)\\.? ?dev(?:iation|\\.?[sp]?)|std|variance|pass rate",
      "points|pts|weight(?:s|ing|age)?(?: ?\\(?%\\)?)?|(?:due )?date|due",
      "student,? test|test,? student|.*_previewuser",
      "(?:班级?|年级)?(?:(?:平均|最高|最低)(?:[分值数]|成绩)?|均分)|(?:及格|合格|优秀)率|中位数|方差|权重|满分值?|合计|总计|总分|标准差",
      "durchschnitt|mittelwert|moyenne|promedio|média",
    ].join("|")
  }) ?[:：]?$`,
  "i",
);

/** A date must have a year, since "4-May" may be the mark 4/5 that a spreadsheet took for a day. */
const DATE = new RegExp(
  `^(?:\\p{L}{3,10},? )?(?:${
    [
      "\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?日?",
      "\\d\\d?\\.?[-/. ](?:\\d\\d?|\\p{L}{3,9})[-/. ](?:\\d\\d){1,2}",
      "\\p{L}{3,9} \\d\\d?, \\d{4}",
    ].join("|")
  })(?:[T ]\\d\\d?:.*)?$`,
  "u",
);

/** The cell without a percent sign, and with the minus sign of ASCII. */
export function bareMark(cell: string): string {
  return cell.replace(/(?<=\d)\s?[%％]$/, "").replace(/^−/, "-");
}

/** Whether a trimmed cell is a number, perhaps a percentage. */
export function isMark(cell: string): boolean {
  return isNumeric(bareMark(cell));
}

/** Whether a trimmed cell is a mark, or a word for the lack of one. A blank is neither. */
export function standsForMark(cell: string): boolean {
  return cell !== "" && (isMark(cell) || isAbsent(cell));
}

/** Whether a trimmed cell is a date. */
export function isDate(cell: string): boolean {
  return DATE.test(cell);
}

/** Whether a trimmed cell is blank, or says that there is no mark. */
export function isAbsent(cell: string): boolean {
  return isMissing(cell) || ABSENT.test(cell) || NOT_MARKED.test(cell);
}

/** Whether a trimmed cell is from the row in which Canvas says what is hidden. */
export function isPostingPolicy(cell: string): boolean {
  return POSTING_POLICY.test(cell);
}

/** Whether a trimmed name is that of a summary, of full marks or of a test account. */
export function isNonStudentLabel(name: string): boolean {
  return NON_STUDENT_LABEL.test(name);
}

/** Whether a trimmed name may be a student's, or a summary's. */
export function isMaxOrMin(name: string): boolean {
  return name.length <= 4 && /^(?:max|min):?$/i.test(name);
}
