import { setImmediate as nextTurn } from 'node:timers/promises';
import { unflow } from '../mail/body';
import { singleLine } from '../mail/mime/headers';
import { parseMessage } from '../mail/mime/parse-message';
import { isInlineText, leavesOf, type Part } from '../mail/mime/part';
import { decodeText, isKnownCharset } from '../text/decode';
import { compareBody, type BodyComparison } from './compare-body';
import { compareFiles } from './compare-files';
import { compareHeaders } from './compare-headers';
import type { ApprovedMessage, CompareOptions, Comparison, Difference } from './comparison';

interface ExpectedPart {
	type: 'text/plain' | 'text/html';
	body: string;
}

/** A larger body is not compared, and so is never a match. */
const MAX_COMPARED_BYTES = 1024 * 1024;

/** Compares a message as it was read back with what was approved. Never rejects on any bytes. */
export async function compareMessage(
	approved: ApprovedMessage,
	landed: Buffer,
	options: CompareOptions = {},
): Promise<Comparison> {
	const { root, fault } = await parseMessage(landed);
	const unclaimed = new Set(fault ? [] : leavesOf(root));
	const differences = fault ? [] : compareHeaders(approved, root.headers, options);
	const bodies: BodyComparison[] = [];

	for (const { type, body } of expectedParts(approved, options)) {
		if (landed.length > MAX_COMPARED_BYTES / 16) await nextTurn();
		const part = [...unclaimed].find((leaf) => leaf.type === type && isInlineText(leaf));
		if (part) unclaimed.delete(part);
		const text = part && textOf(part);
		const kind = type === 'text/plain' || options.format === 'html' ? 'text' : 'htmlPart';
		const role = { kind, isHtml: type === 'text/html', madeFrom: approved.html } as const;
		const compared = await compareBody(body, text ?? '', role, options.allowedFooters ?? []);
		bodies.push(compared);

		if (text !== undefined) differences.push(...compared.differences);
		else if (part)
			differences.push(unreadable(`Its ${type} part is too large or in an unknown charset.`));
		else if (!fault) differences.push({ kind: 'missingPart', detail: `The ${type} part is gone.` });
	}
	if (fault)
		differences.push(unreadable(fault === 'tooLarge' ? 'It is too large.' : 'It is no email.'));
	else differences.push(...compareFiles(approved.files ?? [], unclaimed));
	differences.push(...[...unclaimed].map(addedPart));
	return summarise(bodies, differences);
}

function expectedParts(
	{ body, html }: ApprovedMessage,
	{ format }: CompareOptions,
): ExpectedPart[] {
	if (format === 'html') return [{ type: 'text/html', body }];
	const text: ExpectedPart = { type: 'text/plain', body };
	if (!html) return [text];
	// A sender leaves an empty text part out.
	return [...(body ? [text] : []), { type: 'text/html', body: html }];
}

/** The label is believed, as the recipient's mail client will believe it. */
function textOf({ content, params, type }: Part): string | undefined {
	const charset = params.charset || 'utf-8';
	if (content.length > MAX_COMPARED_BYTES || !isKnownCharset(charset)) return undefined;
	const text = decodeText(content, charset);
	return type === 'text/plain' ? unflow(text, params) : text;
}

function unreadable(cause: string): Difference {
	return { kind: 'unreadable', detail: `The copy could not be compared. ${cause}` };
}

function addedPart(part: Part): Difference {
	const size = `${part.content.length} bytes`;
	if (!isInlineText(part)) {
		const name = singleLine(part.filename) || 'no name';
		return {
			kind: 'attachment',
			detail: `An attachment was added (${name}, ${part.type}, ${size}).`,
		};
	}
	return part.type === 'text/html'
		? { kind: 'htmlPart', detail: `An HTML part was added (${size}).` }
		: { kind: 'extraTextPart', detail: `A text part was added (${size}).` };
}

function summarise(bodies: BodyComparison[], differences: Difference[]): Comparison {
	const total = (key: keyof BodyComparison & `${string}Bytes`): number =>
		bodies.reduce((sum, body) => sum + body[key], 0);
	const footed = bodies.filter(({ footer }) => footer);
	const isOnlyFooters = differences.every((it) =>
		footed.some((body) => body.differences.includes(it)),
	);
	return {
		verdict: differences.length === 0 ? 'match' : 'differs',
		approvedBytes: total('approvedBytes'),
		landedBytes: total('landedBytes'),
		addedBytes: total('addedBytes'),
		removedBytes: total('removedBytes'),
		differences,
		diff: bodies
			.map(({ diff }) => diff)
			.filter(Boolean)
			.join('\n…\n'),
		added: bodies.find(({ added }) => added)?.added ?? '',
		footers: isOnlyFooters ? [...new Set(footed.flatMap(({ footer }) => footer ?? []))] : [],
		allowedFooter: bodies.some((body) => body.allowedFooter),
	};
}
