export type { DecisionText } from '../ledger/decisions';
