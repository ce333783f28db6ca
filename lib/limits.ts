/** Every limit on input. Unless its comment says otherwise, whatever passes one is refused at once. */
export const LIMITS = {
  countries: 200_000,
  /** Where the whole matrix is held, at 3.6 GB a copy. */
  heldCountries: 30_000,
  drawnCountries: 100,
  phylogramLeaves: 5000,
  students: 20_000_000,
  /** For the best matching, whose time grows faster than their number. */
  optimalStudents: 250_000,
  /** In one class. A larger one is not refused, but its trio may not be the best. */
  bestTrioStudents: 101,
  subjects: 64,
  /** Students times subjects. */
  marks: 100_000_000,
  /** Classes or sections, under the `within` option. */
  groups: 1_000_000,
  /** One student's name or one country's label, in UTF-8. */
  nameBytes: 256,
  allNameBytes: 2 ** 30,
  lineBytes: 32 * 2 ** 20,
  /** An .xlsx file, and all that is unpacked from it. */
  workbookBytes: 64 * 2 ** 20,
  /** A sheet's rows, each up to its last cell that is not empty. */
  workbookCells: 20_000_000,
  tableColumns: 250_000,
  /** With 15 digits, sums and halves of whole numbers are exact in a double. */
  digits: 15,
} as const;

/** The first whole number with more than `LIMITS.digits` digits. */
export const TOO_LARGE: number = 10 ** LIMITS.digits;

/** The contest statements' own bounds, which only the `strict` option enforces. */
export const CONTEST = {
  fewestCountries: 4,
  mostCountries: 100,
  highestToll: 100,
  nameCharacters: 8,
  highestScore: 150,
} as const;
