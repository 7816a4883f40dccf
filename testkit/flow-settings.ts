// What the nodes of the main path give the flows, for tests that run those without n8n.
import { DAY } from '../src/duration';
import type { Fact } from '../src/facts/fact';
import { loadFacts } from '../src/facts/fact-sheet';
import type { ReadbackSettings } from '../src/flows/readback/result';
import type { DecideSettings } from '../src/flows/reply/decide';
import type { FactsRequest } from '../src/flows/reply/facts';
import type { MailboxRun } from '../src/flows/run';
import type { SendSettings } from '../src/flows/send/result';
import type { Plan } from '../src/reply/plan';
import { changeFacts } from '../src/store/facts';

export const LIVE: SendSettings = {
	mode: 'live',
	sentCopy: 'auto',
	copyWait: 0,
	caps: { perCorrespondent: 100, overall: 100 },
	maxAge: 7 * DAY,
};

export const GATE: DecideSettings = { gate: {}, additions: {}, validFor: DAY };
export const ACKNOWLEDGEMENT = 'We have your message.';

export function fromSent({ account }: MailboxRun): ReadbackSettings {
	return { source: 'sent', reader: account, wait: 0, allowedFooters: [], pauseOnDifference: true };
}

export const OPEN = 'We are open Monday to Friday, 9am to 5pm.';
export const VIOLINS = 'We repair violins.';
export const priceAt = (price: number): string => `Delivery costs $${price}.`;

const TOPICS = ['open', 'cost', 'violin', 'parking'];

/** A model's plan: one ask for each topic that the mail names, with the facts that name it too. */
export function planFor(mail: string, facts: Pick<Fact, 'id' | 'text'>[]): Plan {
	if (mail.includes('lawyer')) return { route: 'person', reason: 'legal', asks: [] };
	const asks = TOPICS.filter((topic) => mail.toLowerCase().includes(topic)).map((ask) => ({
		ask,
		facts: facts.filter(({ text }) => text.includes(ask)).map(({ id }) => id),
	}));
	return asks.length ? { route: 'answer', asks } : { route: 'none', reason: 'thanks', asks };
}

export function confirmedSource(facts: string[]): FactsRequest['source'] {
	return loadFacts(`# Harbour Books\n${facts.map((text) => `- ${text}\n`).join('')}`);
}

/** Each takes the place of the fact that was approved at its position. */
export function approveFacts(
	{ store, actor, mailbox }: MailboxRun,
	facts: (string | { text: string; validUntil: string })[],
): Promise<void> {
	const save = facts.map((fact, position) => ({
		...(typeof fact === 'string' ? { text: fact } : fact),
		id: `${mailbox} ${position}`,
		topic: '',
		state: 'active' as const,
		source: 'notes',
		position,
		lines: [],
	}));
	return store.transaction(actor, (tx) => changeFacts(tx, mailbox, { save }));
}
