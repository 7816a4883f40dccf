export { compareMessage } from './compare-message';
export type { ApprovedMessage, CompareOptions, Comparison, Difference } from './comparison';
export type { DifferenceKind } from './difference-kinds';
