export { brief, type Briefing, type BriefingOptions, type Question } from './briefing';
export { checkDraft, checkReading, type GateInput, type GateResult } from './check-draft';
export { checkMail, type GateMail } from './check-mail';
export { MODES, type Draft, type Mode, type Violation } from './draft';
export { decodeFactFile, loadFacts, type Fact, type FactSheet } from '../facts/fact-sheet';
export { findDraft, readDraft, type DraftReading } from './find-draft';
export type { LanguagePack } from '../languages/pack';
export { quoteDraft } from './quote-draft';
export { RULES, type Rule } from './rules';
