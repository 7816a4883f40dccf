export type { DraftResult } from '../drafts/file-draft';
