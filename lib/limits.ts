/** Every limit on the input's size. Input beyond one is refused, except where noted. */
export const LIMITS = {
  /** The samples of a matrix, which the contest calls seaside countries. */
  countries: 200_000,
  /** The same, where the whole matrix is held in memory. Half of it takes 3.6 GB. */
  heldCountries: 30_000,
  /** The same, on the island's map. */
  drawnCountries: 100,
  /** The same, in a phylogram or a cladogram. */
  phylogramLeaves: 5000,

  students: 20_000_000,
  /** The students of a best matching, whose time grows faster than their number. */
  optimalStudents: 250_000,
  /** The students of one class. More are not refused, but their trio may not be the best. */
  bestTrioStudents: 101,
  subjects: 64,
  /** Students times subjects. */
  marks: 100_000_000,
  /** The classes under the `within` option, or the sides under `across`. */
  groups: 1_000_000,

  /** One student's name or one country's label, in UTF-8. */
  nameBytes: 256,
  /** All the students' names together. */
  allNameBytes: 2 ** 30,
  lineBytes: 32 * 2 ** 20,
  /** An .xlsx file, and all that is unpacked from it. */
  workbookBytes: 64 * 2 ** 20,
  /** A sheet's cells, counting each row up to its last that is not empty. */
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
