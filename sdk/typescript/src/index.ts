export type * from "./adapters.js";
export { Computer, type TrajectoryOptions } from "./computer.js";
export { Cubicle } from "./cubicle.js";
export { CubicleError, DryRunError, StepsError } from "./errors.js";
export type { UploadData } from "./files.js";
export { Job } from "./job.js";
export type { CallOptions, Config } from "./link.js";
export type * from "./tools.js";
export type * from "./types.gen.js";
