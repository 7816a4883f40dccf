// What a program gets from `require('n8n-nodes-safe-reply')`.
import * as audit from '../audit';
import * as importing from '../authoring/import-facts';
import * as facts from '../facts/fact-sheet';
import * as guard from '../guard';
import * as readback from '../readback';
import * as answering from './answer-mail';
import { type Shape, withArguments } from './arguments';
import * as gate from './check-draft';

export * from '../audit';
export type { ImportInput, ImportResult } from '../authoring/import-facts';
export type { Columns, Fact, FactSheet, Source } from '../facts/fact-sheet';
export type { Records } from '../facts/records';
export * from '../guard';
export * from '../mail';
export { type Model, ModelRefusal } from '../model/model';
export { Problem } from '../problem';
export * from '../readback';
export type { GateMail } from '../reply/check-mail';
export type { Draft } from '../reply/draft';
export type { Frame } from '../reply/frames';
export { type Reason, REASONS, type Rule } from '../reply/reasons';
export type { AnswerInput, AnswerResult, ApprovedFact } from './answer-mail';
export type { GateInput, GateResult } from './check-draft';

// The functions below take the place of those of the same name above. The others check for themselves.

const TEXTS: Shape = ['text'];
const FILE: Shape = 'text or a Buffer';
const SOURCE: Shape = { content: FILE, 'fileName?': 'text', 'link?': 'text' };
const ADDRESS: Shape = { address: 'text', 'name?': 'text' };
const MAIL: Shape = {
	from: ADDRESS,
	subject: 'text',
	text: 'text',
	'replyTo?': [ADDRESS],
	'to?': [ADDRESS],
	'holds?': TEXTS,
};
const DAY: Shape = (it) =>
	/^\d{4}-/.test(String(it)) && Date.parse(String(it)) ? 'text' : 'a day, as 2026-12-31';
const FACT_OPTIONS: Shape = { 'fileName?': 'text', 'sections?': TEXTS, 'today?': DAY };
const GATE_INPUT: Shape = {
	facts: (it) => (typeof it === 'string' ? 'text' : { facts: [{}], title: 'text or null' }),
	'mail?': MAIL,
};

export const answerMail = withArguments(answering.answerMail, {
	input: {
		facts: (it) => (Array.isArray(it) ? [{}] : FILE),
		'fileName?': 'text',
		'ownAddresses?': TEXTS,
		mail: MAIL,
	},
});
export const importFacts = withArguments(importing.importFacts, {
	input: { source: FILE, 'fileName?': 'text' },
});
export const loadFacts = withArguments(facts.loadFacts, { source: FILE, 'options?': FACT_OPTIONS });
export const readFacts = withArguments(facts.readFacts, {
	source: (it) => (Array.isArray(it) ? [SOURCE] : FILE),
	'options?': FACT_OPTIONS,
});
export const checkDraft = withArguments(gate.checkDraft, { input: GATE_INPUT });
export const reviewDraft = withArguments(gate.reviewDraft, { input: GATE_INPUT });
export const compareMessage = withArguments(readback.compareMessage, {
	approved: {
		to: 'text',
		subject: 'text',
		body: 'text',
		'html?': 'text',
		'cc?': TEXTS,
		'bcc?': TEXTS,
		'files?': [{}],
	},
	landed: 'a Buffer',
	'options?': { 'allowedFooters?': TEXTS, 'skip?': TEXTS },
});

export const checkWorkflow = withArguments(guard.checkWorkflow, {
	workflow: 'anything',
	'options?': { 'allowedTools?': TEXTS },
});

export const maskItem = withArguments(audit.maskItem, {
	json: 'anything',
	fields: [{}],
	'options?': { 'pseudonymKey?': 'text' },
});
export const presetFields = withArguments(audit.presetFields, { name: 'text', 'options?': {} });
export const scrubSubject = withArguments(audit.scrubSubject, { subject: 'text' });
