import type { Code, Failure, StepsResult } from "./types.gen.js";

/** A call that failed. Act on the code, which is stable across releases. */
export class CubicleError extends Error {
  override name = "CubicleError";
  readonly code: Code;
  /** The cause alone. `message` also has the code and the next step. */
  readonly reason: string;
  /** What to try instead, or "". */
  readonly next: string;

  constructor({ code, message, next = "" }: Failure, options?: { cause?: unknown }) {
    super(`${code}: ${message}${next && `\nNext: ${next}`}`, options);
    this.code = code;
    this.reason = message;
    this.next = next;
  }
}

/** A change that the daemon checked and recorded, and did not carry out. */
export class DryRunError extends CubicleError {
  override name = "DryRunError";

  constructor() {
    super({
      code: "dry_run",
      message: "nothing was done, because the daemon is in a dry run",
      next: "the operator can switch off the setting dry_run",
    });
  }
}

/** A run of steps that stopped early. The code is that of the step. */
export class StepsError extends CubicleError {
  override name = "StepsError";
  /** The report, with the steps that did run. */
  readonly run: StepsResult;

  constructor(run: StepsResult) {
    const cause = run.steps?.at(-1)?.error ?? { code: "failed", message: run.stop_reason };
    super({ ...cause, message: `stopped at step ${run.completed + 1} of ${run.total}: ${cause.message}` });
    this.run = run;
  }
}

/** Lets a clean-up pass over what is not there any more. */
export function unlessGone(error: unknown): undefined {
  if (!(error instanceof CubicleError) || error.code !== "not_found") throw error;
}
