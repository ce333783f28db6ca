/**
 * The `jsonl` format. A pair's line looks like this:
 *
 *     {"first":"ada","second":"bo","differences":{"Art":2,"Music":1},"total":3}
 */
import { toJson } from "../../wording.ts";
import { writeRecords } from "./records.ts";
import { writeNames, type Writer } from "./writer.ts";

/** A JSON object for each pair or student. */
export const JSONL: Writer = {
  pairs(listing, subjects) {
    const keys = subjects.map((subject, index) =>
      `${index === 0 ? ',"differences":{' : ","}${toJson(subject)}:`
    );
    return writeRecords(listing, {
      prefixes: ['{"first":', ',"second":', ...keys, '},"total":'],
      ending: "}\n",
      escape: toJson,
    });
  },
  names: (names, students) =>
    writeNames(names, students, (name) => toJson({ name })),
};
