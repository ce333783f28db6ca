/** What gradebooks write where there is no mark, or no student. */
import { isMissing } from "../numbers.ts";

const ABSENT =
  /^(?:[-–—]+|[/.]|n\.a\.?|abs|absent|ex|excused|exempt|missing|缺考?|免考|缓考|请假|无)$/i;
const CANVAS_ROW = /^(?:points possible|manual posting)$/i;
const SUMMARY =
  /^(?:(?:grand )?totals?|(?:class )?(?:average|mean|median)|平均分?|合计|总计|总分):?$/i;

/** Whether a trimmed cell is blank, or says that there is no mark. */
export function isAbsent(cell: string): boolean {
  return isMissing(cell) || ABSENT.test(cell);
}

/** Whether a trimmed cell marks one of the rows that Canvas adds. */
export function isCanvasRow(cell: string): boolean {
  return CANVAS_ROW.test(cell);
}

/** Whether a trimmed name is that of a row of totals or averages. */
export function isSummary(name: string): boolean {
  return SUMMARY.test(name);
}
