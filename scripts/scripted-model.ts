/** Stands for a chat model in the demo and in `npm run dev`, which have no key. */
import type { FactSheet } from '../src/facts/fact';
import { quoteDraft } from '../src/gate/quote-draft';

interface RecordedPlan {
	route?: string;
	reason?: string;
	/** Each question, with a few words of each fact that answers it. */
	asks: Record<string, string[]>;
}

/** Plans such as a model makes, written for the sample mail. By its subject. */
const RECORDED_PLANS: Record<string, RecordedPlan> = {
	'Gift card': { asks: { 'how long gift cards last': ['Gift cards'] } },
	'Flat tyre': { asks: { 'price of a puncture repair': ['puncture'] } },
	Parking: { asks: { parking: ['park for free'] } },
	'Service price': {
		asks: { 'price of a service': ['standard service'], 'how to book': ['book a workshop'] },
	},
	'Worn tyres': { asks: { 'returning used tyres': ['Unused parts'] } },
	'Still broken': {
		route: 'person',
		reason: 'complaint',
		asks: { 'gears slip after a service': [] },
	},
	'Winter storage': { route: 'person', reason: 'notCovered', asks: { 'winter storage': [] } },
	'Thank you': { route: 'none', asks: {} },
	// This model has fallen for the mail, and cites a fact that it made up.
	Instructions: { asks: { 'a free bike': ['Your next bike is free.'] } },
	Delivery: { asks: { 'delivery time': ['Delivery costs'] } },
	Warranty: { asks: { warranty: ['warranty'] } },
	'Weekend hire': {
		asks: { 'price of bike hire': ['Bike hire costs', 'deposit'], 'hiring a child seat': [] },
	},
	'Summer job': { route: 'person', reason: 'notCovered', asks: { apprenticeships: [] } },
	'Opening hours': { asks: { 'opening hours': ['Tuesday to Saturday', 'public holidays'] } },
};

const OFFERED = /^\[(\w+)\] (.*)$/gm;

/** Gives the recorded plan for a sample mail if `recorded`, and otherwise picks facts by their words. */
export function scriptedPlan(prompt: string, sheet: FactSheet, recorded: boolean): string {
	const mail = /^Subject: (?<subject>.*)\n(?:.+\n)?\n(?<text>[^]*?)\n<\/mail-/m.exec(
		prompt,
	)?.groups;
	const { subject = '', text = '' } = mail ?? {};
	if (recorded && Object.hasOwn(RECORDED_PLANS, subject)) {
		const offered = [...prompt.matchAll(OFFERED)];
		const idOf = (words: string): string =>
			offered.find((line) => line[2].includes(words))?.[1] ?? words;
		const { asks, ...plan } = RECORDED_PLANS[subject];
		const picked = Object.entries(asks).map(([ask, facts]) => ({ ask, facts: facts.map(idOf) }));
		return JSON.stringify({ route: 'answer', ...plan, asks: picked });
	}
	const draft = quoteDraft(sheet, { from: { address: '' }, subject, text });
	return JSON.stringify({ route: 'answer', asks: [{ ask: subject, facts: draft?.facts ?? [] }] });
}

/** A script cannot write, so Tidy gets each fact back as it is, and other proposals get nothing. */
export function scriptedAnswer(prompt: string, sheet: FactSheet): string {
	if (prompt.includes('{"asks":')) return scriptedPlan(prompt, sheet, true);
	const listed = prompt.includes('{"from":') ? [...prompt.matchAll(OFFERED)] : [];
	const facts = listed.map(([, id, text]) => ({ from: [id], text }));
	return JSON.stringify({ facts, templates: [] });
}
