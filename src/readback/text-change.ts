import type { ChangeObject } from 'diff';

export interface TextChange {
	addedBytes: number;
	removedBytes: number;
	diff: string;
	added: string;
}

type Change = Pick<ChangeObject<string>, 'value' | 'added' | 'removed'>;

/** Past these the change is reported as one replaced block. They count work, so results repeat. */
const MAX_EDITS = 300;
const MAX_DIFFED_CHARS = 20_000;
const CONTEXT_LINES = 2;
const MAX_SHOWN_LINES = 200;
const MAX_SHOWN_LINE_CHARS = 1000;

export async function describeChange(approved: string, landed: string): Promise<TextChange> {
	if (approved === landed) return { addedBytes: 0, removedBytes: 0, diff: '', added: '' };
	const { diffLines, diffWordsWithSpace } = await import('diff');
	const limit = { maxEditLength: MAX_EDITS };

	const { start, removed, added } = changedMiddle(approved, landed);
	const affordable = removed.length + added.length <= MAX_DIFFED_CHARS;
	const words =
		wrapped(removed, added) ?? (affordable && diffWordsWithSpace(removed, added, limit));
	const counted = words || replaced(removed, added);

	const [before, after] = [approved, landed].map((text) => linesAround(text, start));
	const lines = diffLines(before, after, limit) ?? replaced(before, after);
	const additions = counted.filter((change) => change.added);
	return {
		added: additions
			.map(({ value }) => value)
			.join('')
			.trim()
			.slice(0, MAX_DIFFED_CHARS),
		addedBytes: bytesOf(additions),
		removedBytes: bytesOf(counted.filter((change) => change.removed)),
		diff: render(lines, Math.max(approved.length, landed.length) > start + MAX_DIFFED_CHARS),
	};
}

/** What is left of both texts without their common start and end. */
function changedMiddle(a: string, b: string): { start: number; removed: string; added: string } {
	const shorter = Math.min(a.length, b.length);
	let start = 0;
	while (start < shorter && a[start] === b[start]) start++;
	if (start > 0 && /[\uD800-\uDBFF]/.test(a[start - 1])) start--;
	let tail = 0;
	while (tail < shorter - start && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
	if (tail > 0 && /[\uDC00-\uDFFF]/.test(a[a.length - tail])) tail--;
	return {
		start,
		removed: a.slice(start, a.length - tail),
		added: b.slice(start, b.length - tail),
	};
}

/** A banner above and a footer below remove nothing, however long they are. */
function wrapped(removed: string, added: string): Change[] | undefined {
	const at = removed.length <= MAX_DIFFED_CHARS ? added.indexOf(removed) : -1;
	if (at < 0) return undefined;
	return replaced('', added.slice(0, at) + added.slice(at + removed.length));
}

function replaced(removed: string, added: string): Change[] {
	return [
		{ value: removed, added: false, removed: true },
		{ value: added, added: true, removed: false },
	];
}

function bytesOf(changes: Change[]): number {
	return changes.reduce((sum, { value }) => sum + Buffer.byteLength(value), 0);
}

/** From a little above the first change on, as far as is worth showing. */
function linesAround(text: string, firstChange: number): string {
	const earliest = Math.max(0, firstChange - MAX_SHOWN_LINE_CHARS / 2);
	const above = text
		.slice(earliest, firstChange)
		.split('\n')
		.slice(-1 - CONTEXT_LINES);
	return `${above.join('\n')}${text.slice(firstChange, firstChange + MAX_DIFFED_CHARS)}\n`;
}

function render(changes: Change[], long: boolean): string {
	const lines = changes.flatMap((change, index) => {
		const own = change.value.split('\n').slice(0, -1);
		if (change.added || change.removed) {
			return own.map((line) => `${change.added ? '+' : '-'} ${line}`);
		}
		const context = own.map((line) => `  ${line}`);
		if (index === changes.length - 1) return context.slice(0, CONTEXT_LINES);
		if (context.length <= 2 * CONTEXT_LINES + 1) return context;
		return [...context.slice(0, CONTEXT_LINES), '…', ...context.slice(-CONTEXT_LINES)];
	});
	const shown = lines
		.slice(0, MAX_SHOWN_LINES)
		.map((line) =>
			line.length > MAX_SHOWN_LINE_CHARS ? `${line.slice(0, MAX_SHOWN_LINE_CHARS)}…` : line,
		);
	if (long || lines.length > MAX_SHOWN_LINES) shown.push('… (later changes may not be shown)');
	return shown.join('\n');
}
