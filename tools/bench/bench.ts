/** Runs shell commands in turn in a scratch folder, and prints the figures. */

/** One side of a race. */
export interface Runner {
  readonly name: string;
  /** For `sh`, in the scratch folder. `$TIME` marks the process to weigh. */
  readonly command: string;
  /** Runs this often, if that is less than the others. */
  readonly rounds?: number;
}

export class Bench {
  readonly #folder: string = Deno.makeTempDirSync({ prefix: "bench" });
  readonly #env: Record<string, string>;
  readonly #canWeigh: boolean;

  /** `env` is passed to every command. */
  constructor(env: Record<string, string>) {
    this.#env = env;
    this.#canWeigh = this.has("GNU time", "env time -f %M true");
  }

  /** Whether `probe` succeeds. If not, says that `name` is skipped. */
  has(name: string, probe: string): boolean {
    const { success } = this.#run(probe);
    if (!success) console.log(`Skipped, as it is not installed: ${name}`);
    return success;
  }

  /** Saves the lines as the file `name`. */
  save(name: string, lines: Iterable<string>): void {
    using file = Deno.createSync(`${this.#folder}/${name}`);
    const encoder = new TextEncoder();
    let text = "";
    const flush = (): void => {
      const bytes = encoder.encode(text);
      for (let at = 0; at < bytes.length;) {
        at += file.writeSync(bytes.subarray(at));
      }
      text = "";
    };
    for (const line of lines) {
      if ((text += `${line}\n`).length > 2 ** 20) flush();
    }
    flush();
    file.syncSync();
  }

  /** What the command prints. Throws if it fails. */
  output(command: string, time?: string): string {
    const { success, stdout, stderr } = this.#run(command, time);
    const decoder = new TextDecoder();
    if (success) return decoder.decode(stdout);
    throw new Error(`${command}: ${decoder.decode(stderr)}`);
  }

  /** Prints each runner's time, and its ratio to the first's in each round. */
  race(title: string, rounds: number, runners: readonly Runner[]): void {
    const seconds = runners.map((): number[] => []);
    const peaks = runners.map(() => "");
    for (let round = 0; round < rounds; round++) {
      for (const [index, runner] of runners.entries()) {
        if (round >= (runner.rounds ?? rounds)) continue;
        const weighs = round === 0 && this.#canWeigh;
        const start = performance.now();
        this.output(
          `${runner.command} > /dev/null`,
          weighs ? "env time -f %M -o peak" : "exec",
        );
        seconds[index].push((performance.now() - start) / 1000);
        if (weighs) peaks[index] = (+this.output("cat peak") / 1024).toFixed();
      }
    }
    console.log(`\n${title}`);
    printRow("", "seconds", "ratio", "spread", "peak MB");
    for (const [index, { name }] of runners.entries()) {
      const ratios = seconds[index].map((time, round) =>
        time / seconds[0][round]
      );
      const spread = [Math.min(...ratios), Math.max(...ratios)].map(short);
      printRow(
        name,
        short(median(seconds[index])),
        short(median(ratios)),
        index > 0 && ratios.length > 1 ? spread.join("-") : "",
        peaks[index],
      );
    }
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.#folder, { recursive: true });
  }

  #run(command: string, time: string = ""): Deno.CommandOutput {
    return new Deno.Command("sh", {
      args: ["-c", command],
      cwd: this.#folder,
      env: { ...this.#env, TIME: time },
    }).outputSync();
  }
}

/** A time for a wrong answer is worth nothing. */
export function requireSame(what: string, found: string, wanted: string): void {
  if (found !== wanted) throw new Error(`The answers differ: ${what}`);
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function short(value: number): string {
  return value >= 100 ? value.toFixed() : value.toPrecision(3);
}

function printRow(name: string, ...cells: string[]): void {
  const columns = cells.map((cell) => cell.padStart(12));
  console.log(`  ${name.padEnd(30)}${columns.join("")}`);
}
