/** The words that gradebooks are known to use: in headings, in place of a mark, and in place of a name. */
import { fold } from "../../typed_text.ts";

// Headings

/** The subjects of the contest problem, each with the headings that it goes by. */
export const CONTEST_HEADINGS: readonly (readonly string[])[] = [
  ["chinese", "语文"],
  ["math", "数学"],
  ["english", "英语"],
];

// These have no spaces or punctuation. Where a table has two of a list, the earlier counts.
const PLAIN_NAMES = ["name", "student", "姓名"];
const OTHER_NAMES = (
  "studentname fullname studentfullname studentsname nameofstudent 学生姓名 " +
  "學生姓名 考生姓名 名字 学生 氏名 pupil pupilname learner learnername candidatename " +
  "names students displayname nombrecompleto nomcomplet schüler élève"
).split(" ");
const GIVEN_NAMES = (
  "firstname givenname givennames forename studentfirstname vorname prénom " +
  "prenom nombre nombres voornaam nome imię förnamn 名 first"
).split(" ");
const FAMILY_NAMES = (
  "lastname surname familyname studentlastname nachname familienname nom " +
  "nomdefamille apellido apellidos achternaam cognome sobrenome nazwisko efternamn 姓 last"
).split(" ");
const PERSON_ID =
  /^(?:(?:student|pupil|candidate|participant|patient|user|sisuser|sislogin|orgdefined|roll)(?:id|no|number)|[su]?id|idnumber|uin|username|email(?:address)?|matrikelnummer|学号|學號|考号)$/;

/** The ID, points or kind of grade that a platform appends: "(1501)", "[10]", "/ 20". */
const APPENDED =
  / ?(?:\([^()]*\)|（[^（）]*）|\[[^[\]]*\]|<[^<>]*>| points grade|\| ?\d+|\/ ?\d+)$/;
const MOST_APPENDED = 3;
/** Moodle starts with the kind of activity, in the site's language. "9:05" has no prefix. */
const PREFIX = /^[^:：]{1,40}(?:: |： ?|(?<!\d):)/;

/** The columns that are headed as a name is, the given name first. */
export function nameColumns(headings: readonly string[]): number[] {
  const keys = headings.map(keyOf);
  const find = (known: readonly string[]): number[] =>
    known.map((key) => keys.indexOf(key)).filter((at) => at >= 0).slice(0, 1);
  const whole = find(PLAIN_NAMES);
  const given = find(GIVEN_NAMES);
  const family = find(FAMILY_NAMES);
  const parts = [...given, ...family];
  // "First" or "Last" alone may well be a test.
  const hasOnePart = parts.length === 1 &&
    !/^(first|last)$/.test(keys[parts[0]]);
  // Beside one part of a name, "Name" is the other part.
  if (hasOnePart && keys[whole[0]] === "name") {
    return given.length > 0 ? [...given, ...whole] : [...whole, ...family];
  }
  if (whole.length > 0) return whole;
  const full = find(OTHER_NAMES);
  if (full.length > 0) return full;
  return hasOnePart || parts.length === 2 ? parts : [];
}

/** The columns that are headed as a person's ID is. */
export function idColumns(headings: readonly string[]): number[] {
  return columnsWhere(headings, (heading) => PERSON_ID.test(keyOf(heading)));
}

/** Where a sheet's first week starts, or Infinity. A lone "Group" or "Partner" is the teacher's own. */
export function weeksStart(headings: readonly string[]): number {
  const start = headings.findIndex((heading, at) =>
    /group.*\n.*partner|partner.*\n.*gap/i.test(
      `${heading}\n${headings[at + 1]}`,
    )
  );
  return start < 0 ? Infinity : start;
}

/** What is left of a folded heading as each appended part comes off: "lab (real)" and "lab", of "lab (real) [10]". */
export function shortForms(heading: string): string[] {
  const forms: string[] = [];
  // The pattern is slow on long text, so it sees only the end.
  while (forms.length < MOST_APPENDED) {
    const appended = APPENDED.exec(heading.slice(-200))?.[0];
    if (!appended || appended === heading) break;
    heading = heading.slice(0, -appended.length);
    forms.push(heading);
  }
  return forms;
}

/** A folded heading without what Moodle puts before it. */
export function withoutPrefix(heading: string): string {
  return heading.replace(PREFIX, "");
}

/** The columns whose cell is filled, and passes the test. */
export function columnsWhere(
  cells: readonly string[],
  test: (cell: string, column: number) => boolean,
): number[] {
  const columns: number[] = [];
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] !== "" && test(cells[at], at)) columns.push(at);
  }
  return columns;
}

/** No known heading has a digit, so marks and dates need no folding, which is slow. */
function keyOf(heading: string): string {
  if (heading === "" || /\d/.test(heading)) return "";
  return fold(heading).replace(/[\s_.'’:()-]/g, "");
}

// In place of a mark

const ABSENT =
  /^(?:[/.]|n\.a\.?|abs|absent|ex|excused|exempt|missing|缺考?|免考|缓考|请假|无)$/i;
/** Blackboard may add the last attempt's mark in brackets, and Canvas who cannot see it. */
const NOT_MARKED =
  /^(?:needs (?:grading|marking|reconciliation)|in progress|muted|manual posting|pending|submitted|un(?:graded|marked|submitted)|(?:not(?: yet)?|no) (?:graded?|marked|submitted|submission|attempted|started)(?: yet)?|ready to post|未批改|未评分|未提交|待批改)(?: ?\(.*\))?$/i;
/** A date must have a year, since "4-May" may be the mark 4/5 that a spreadsheet took for a day. */
const DATE = new RegExp(
  `^(?:\\p{L}{3,10},? )?(?:${
    [
      "\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?日?",
      "\\d\\d?\\.?[-/. ](?:de )?(?:\\d\\d?|\\p{L}{3,9})[-/. ] ?(?:de )?(?:\\d\\d){1,2}",
      "\\p{L}{3,9} \\d\\d?, \\d{4}",
    ].join("|")
  })(?:[T ]\\d\\d?:.*)?$`,
  "u",
);

/** Gradebooks have these beside the NA and dashes that any table may have. */
export function isAbsence(cell: string): boolean {
  return ABSENT.test(cell) || NOT_MARKED.test(cell);
}

export function isDate(cell: string): boolean {
  return DATE.test(cell);
}

// In place of a name

/** Whose average a row may be, as in "Period 3 Average". Any other word may be a first name. */
const SCOPE =
  "(?:class|overall|group|period|section|set|form|year|grade|cohort|" +
  "course|school|national|term|test|quiz|exam)(?: \\w{1,3})?";
/** Rows that sum up the students above them. */
const SUMMARIES = [
  "(?:(?:grand|class|sub) ?)?totals?|sum",
  `(?:${SCOPE} )?(?:averages?|avg\\.?|mean|median)(?: (?:score|mark|grade)s?| ${SCOPE})?`,
  "(?:highest|lowest|maximum|minimum)(?: (?:score|mark|grade|point)s?)?|max\\.|min\\.",
  "(?:std?|standard)\\.? ?dev(?:iation|\\.?[sp]?)|std|variance|mode|range",
  "count|(?:number|no\\.?) of (?:students|pupils)|pass rate|(?:% ?)?pass(?:ed|ing)|failed",
  // Other languages follow, with the mean and mostly the total and the extremes, but no
  // words that are common names too, such as Suma.
  // Chinese and Japanese
  "(?:班[级級]?|年[级級])?(?:(?:平均|最高|最低)(?:[分值数点値]|成[绩績])?|均分)|(?:及格|合格|优秀)率|中位数|方差|[合总總][计計]点?|[总總]分|标准差",
  // Korean
  "(?:반 ?)?평균|합계|총점|최[고저]점?|최[대소]값?",
  // Spanish, Portuguese and Italian
  "(?:nota )?(?:promedio|m[eé]dia)(?: (?:general|geral|(?:del?|da|della) (?:la )?(?:clase|classe|grupo|curso|turma)))?",
  "totales?|nota (?:m[aá]xima|m[ií]nima|más alta|más baja)|(?:maior|menor) nota|voto (?:massimo|minimo)",
  // French
  "moyenne(?: générale| (?:de (?:la )?)?classe)?|médiane|somme|totaux|note (?:maximale|minimale|la plus (?:haute|basse))",
  // German
  "(?:klassen|noten)?(?:durch)?schnitt|mittelwert|ø|summe|gesamt|(?:höchst|tiefst)wert|(?:beste|schlechteste) note",
  // Dutch
  "(?:klas(?:sen)?)?gemiddelde?|totaal|hoogste|laagste",
  // Swedish, Danish, Norwegian and Finnish
  "medel(?:värde)?|(?:genom|gjennom)?snitt|gennemsnit|summa|totalt|i alt|högsta?|lägsta?|høyeste?|højeste?|laveste?",
  "keskiarvo|yhteensä|korkein|matalin",
  // Polish, Czech, Hungarian, Romanian and Greek
  "średnia|razem|najwyższa|najniższa|maksimum|průměr|celkem|átlag|összesen|medie|μέσος όρος|σύνολο",
  // Russian and Ukrainian
  "средн(?:ее(?: значение)?|ий балл)|середн(?:є|ій бал)|итого?|всего|сумма|разом|максимум|минимум|мінімум",
  // Turkish
  "(?:s[ıi]n[ıi]f )?ortalama(?:s[ıi])?|toplam|en yüksek|en düşük",
  // Arabic, Persian and Hebrew
  '(?:ال)?(?:متوسط|معدل|مجموع)|[أا]على درجة|[أا]دنى درجة|میانگین|ממוצע|סה["״]כ',
  // Hindi and Bengali
  "औसत|कुल|अधिकतम|न्यूनतम|গড়|মোট|সর্বোচ্চ|সর্বনিম্ন",
  // Indonesian, Malay, Vietnamese and Thai
  "rata[- ]rata(?: kelas)?|purata|jumlah|(?:nilai )?(?:tertinggi|terendah)",
  "(?:điểm )?(?:trung bình|cao nhất|thấp nhất)|tổng(?: cộng)?|(?:ค่า|คะแนน)?(?:เฉลี่ย|รวม|สูงสุด|ต่ำสุด)",
];
/** Rows that describe the tests, and accounts that a platform makes. They may stand anywhere. */
const OTHER_LABELS = [
  "(?:max|min|full|total|top|perfect)\\.? (?:possible )?(?:score|mark|grade|point|pt)s?",
  "(?:max(?:imum)? |total )?(?:points |pts |marks )?(?:possible|available)(?: points| marks)?|out of|pass(?:ing)? (?:mark|score|grade)",
  "points|pts|puntos|pontos|punkte|punten|满分值?",
  "weight(?:s|ing|age)?(?: ?\\(?%\\)?)?|权重|coef(?:ficient|f?\\.)",
  "(?:due )?date|due|answer key|open classroom",
];
/** The made-up students of Canvas, Brightspace and Blackboard. */
const TEST_ACCOUNTS = [
  "student,? test|(?:test|demo),? student|.*_previewuser(?:[, ].*)?",
];
/** A summary may have a class or a unit beside its word: "7A Average", "Total 7A", "Mean (%)". */
const SUMMARY_PATTERN = `(?:\\d\\w{0,3} )?(?:${
  SUMMARIES.join("|")
})(?: \\w?\\d\\w{0,3}| ?\\(.*\\)| ?%)?`;
const SUMMARY = oneOf([SUMMARY_PATTERN]);
const LABEL = oneOf([SUMMARY_PATTERN, ...OTHER_LABELS, ...TEST_ACCOUNTS]);
const TEST_ACCOUNT = oneOf(TEST_ACCOUNTS);
const EXTREME = oneOf(["max|min|high|low|m[aá]ximo|massimo|m[ií]nimo"]);
const HIGHEST = /^(?:m[aá]|high)/i;

/** Whether a name is that of a row which is no student. */
export function isLabel(name: string): boolean {
  return LABEL.test(name);
}

/** Whether it is one of those that no set or surname could be. */
export function isTestAccount(name: string): boolean {
  return TEST_ACCOUNT.test(name);
}

/** Whether it is one of those that sum up the rows above. */
export function isSummaryLabel(name: string): boolean {
  return SUMMARY.test(name);
}

/** Max, Min, Low and Massimo are names too, so they are labels only with more to show it. */
export function extremeNamed(name: string): "max" | "min" | undefined {
  if (EXTREME.test(name)) return HIGHEST.test(name) ? "max" : "min";
}

function oneOf(patterns: readonly string[]): RegExp {
  return new RegExp(`^(?:${patterns.join("|")}) ?[:：]?$`, "i");
}
