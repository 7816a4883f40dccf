import { domainToASCII } from 'node:url';
import { parseAddresses } from '../mail/head';
import { MAX_FIELD_CHARS } from '../mail/limits';
import type { Headers } from '../mail/mime/headers';
import type { ApprovedMessage, CompareOptions, Difference } from './comparison';

export function compareHeaders(
	approved: ApprovedMessage,
	headers: Headers,
	{ skip = [], witness = '' }: CompareOptions,
): Difference[] {
	return [
		...(skip.includes('recipients') ? [] : compareRecipients(approved, headers, witness)),
		...(skip.includes('subject') ? [] : compareSubject(approved.subject, headers)),
	];
}

function compareRecipients(
	{ to, cc = [], bcc = [] }: ApprovedMessage,
	headers: Headers,
	witness: string,
): Difference[] {
	const expected = mailboxesIn(to);
	const landed = mailboxesIn(headers.list('to'));
	const hidden = mailboxesIn([witness, ...bcc].join(', '));
	const [expectedCc, landedCc] = [mailboxesIn(cc.join(', ')), mailboxesIn(headers.list('cc'))];
	const findings: [string, string[]][] = [
		['Missing from To', expected.filter((address) => !landed.includes(address))],
		['Added to To', landed.filter((address) => !expected.includes(address))],
		['Missing from Cc', expectedCc.filter((address) => !landedCc.includes(address))],
		['Added as Cc', landedCc.filter((address) => !expectedCc.includes(address))],
		['Added as Bcc', mailboxesIn(headers.list('bcc')).filter((it) => !hidden.includes(it))],
	];
	const details = findings
		.filter(([, addresses]) => addresses.length > 0)
		.map(([what, addresses]) => `${what}: ${addresses.join(', ')}`);

	const fields = headers.fields.filter(({ name }) => ['to', 'cc', 'bcc'].includes(name));
	if (fields.reduce((sum, { raw }) => sum + raw.length + 1, 0) > MAX_FIELD_CHARS) {
		details.push('The recipient headers are too long to check.');
	}
	return details.map((detail) => ({ kind: 'recipients', detail }));
}

/** Servers change the case of an address and write its domain in Punycode; it is the same mailbox. */
function mailboxesIn(list: string): string[] {
	return parseAddresses(list).flatMap(({ address, name = '' }) => {
		// A local recipient has no domain, and an empty group such as "undisclosed-recipients:;" none at all.
		if (!address) return name && !list.includes(':') ? [name] : [];
		const at = address.lastIndexOf('@') + 1;
		const domain = address.slice(at);
		// A local part with stray dots is quoted on its way out, which changes nothing (RFC 5322, 3.2.4).
		const local = address.slice(0, at).replace(/^"(.*)"@$/, '$1@');
		return [(local + (domainToASCII(domain) || domain)).toLowerCase()];
	});
}

function compareSubject(subject: string, headers: Headers): Difference[] {
	if (headers.fields.filter(({ name }) => name === 'subject').length > 1) {
		return [{ kind: 'subject', detail: 'The message has more than one Subject header.' }];
	}
	const landed = headers.text('subject');
	if (unfolded(landed) === unfolded(subject)) return [];
	return [{ kind: 'subject', detail: `The subject "${subject}" became "${landed}".` }];
}

/** A relay may fold a long header anew, with a tab or with more spaces. */
function unfolded(subject: string): string {
	return subject.replace(/[ \t]+/g, ' ').trim();
}
