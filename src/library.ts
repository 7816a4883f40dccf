import * as answering from './answer-mail';
import { type Shape, withArguments } from './arguments';
import * as audit from './audit';
import * as facts from './facts/fact-sheet';
import * as gate from './gate';
import * as guard from './guard';
import * as readback from './readback';

export type { AnswerInput, AnswerResult } from './answer-mail';
export { type Frame, FRAMES } from './drafting/frames';
export * from './audit';
export type { Columns, Source } from './facts/fact-sheet';
export type { Records } from './facts/records';
export * from './gate';
export * from './guard';
export * from './mail';
export * from './readback';
export { Problem } from './problem';

// The functions below take the place of those of the same name above. The others check for themselves.

const TEXTS: Shape = ['text'];
const FILE: Shape = 'text or a Buffer';
const ADDRESS: Shape = { address: 'text', 'name?': 'text' };
const MAIL: Shape = {
	from: ADDRESS,
	subject: 'text',
	text: 'text',
	'replyTo?': [ADDRESS],
	'holds?': TEXTS,
};
const SHEET: Shape = { facts: [{}], title: 'text or null' };
const DAY: Shape = (it) =>
	/^\d{4}-/.test(String(it)) && Date.parse(String(it)) ? 'text' : 'a day, as 2026-12-31';
const FACT_OPTIONS: Shape = { 'fileName?': 'text', 'sections?': TEXTS, 'today?': DAY };
const GATE_INPUT: Shape = {
	facts: (it) => (typeof it === 'string' ? 'text' : SHEET),
	'mail?': MAIL,
};

export const answerMail = withArguments(answering.answerMail, {
	input: { facts: FILE, 'fileName?': 'text', mail: MAIL },
});

export const loadFacts = withArguments(facts.loadFacts, { source: FILE, 'options?': FACT_OPTIONS });
export const readFacts = withArguments(facts.readFacts, {
	source: (it) => (Array.isArray(it) ? [{ content: FILE, 'fileName?': 'text' }] : FILE),
	'options?': FACT_OPTIONS,
});
export const decodeFactFile = withArguments(gate.decodeFactFile, { bytes: 'a Buffer' });

export const brief = withArguments(gate.brief, {
	sheet: SHEET,
	'mail?': MAIL,
	'options?': { 'instructions?': 'text', 'categories?': TEXTS },
});
export const quoteDraft = withArguments(gate.quoteDraft, {
	sheet: SHEET,
	mail: MAIL,
	'options?': { 'signature?': 'text' },
});
export const checkDraft = withArguments(gate.checkDraft, { input: GATE_INPUT });
export const checkReading = withArguments(gate.checkReading, {
	reading: (it): Shape =>
		'violation' in Object(it) ? {} : { draft: { reply: 'text', facts: TEXTS } },
	input: GATE_INPUT,
});
export const checkMail = withArguments(gate.checkMail, { mail: MAIL, 'options?': {} });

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
export const allowedToolTypes = withArguments(guard.allowedToolTypes, {
	'manifest?': { 'n8n?': { 'nodes?': TEXTS } },
});

export const maskItem = withArguments(audit.maskItem, {
	json: 'anything',
	fields: [{}],
	'options?': { 'pseudonymKey?': 'text' },
});
export const presetFields = withArguments(audit.presetFields, { name: 'text', 'options?': {} });
export const scrubSubject = withArguments(audit.scrubSubject, { subject: 'text' });
