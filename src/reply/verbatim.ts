// The proof for a draft: it is only whole facts and the owner's fixed lines.
import { businessName, type Fact } from '../facts/fact';
import { splitSentences } from '../text/sentences';
import { headingOf } from './compose';
import { FRAMES } from './frames';
import { greet } from './greeting';
import type { Inquiry } from './inquiry';
import { type Reason, reason } from './reasons';

const MAX_FAULTS = 10;
const GAP = /(?:\s*\n *[-•*] |\s)*/y;

/** Keeps every offset. */
const straight = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function fixedLines({ name, signature, settings, sheet }: Inquiry): string[] {
	const frames = [...Object.values(FRAMES), { ...FRAMES.en, ...settings.frame }];
	const owners = [
		signature,
		businessName(sheet) ?? '',
		...(settings.signatures ?? []),
		...(settings.courtesies ?? []),
	];
	return [
		...frames.flatMap(({ greeting, opening, closing }) => [
			greet(greeting, name),
			greet(greeting, null),
			opening,
			closing,
		]),
		...owners.flatMap((lines) => lines.split('\n')),
	];
}

/** Where `piece` ends if it stands whole at `from`, however its lines are wrapped. */
function endOf(text: string, from: number, piece: string): number | undefined {
	const endsLine = (at: number): boolean => /^[ \t\r]*(\n|$)/.test(text.slice(at, at + 80));
	let at = from;
	for (let index = 0; index < piece.length; index++) {
		if (piece[index] === ' ' && /\s/.test(text[at] ?? '')) while (/\s/.test(text[at] ?? '')) at++;
		else if (piece[index] === text[at]) at++;
		else return index === piece.length - 1 && piece[index] === '.' && endsLine(at) ? at : undefined;
	}
	// Words after a piece with no stop of its own would change what it says.
	const hasStop = /[.!?]$/.test(piece) ? /\s/.test(text[at] ?? '') : /[。！？]$/.test(piece);
	if (hasStop || endsLine(at)) return at;
	return text[at] === '.' && /\s/.test(text[at + 1] ?? ' ') ? at + 1 : undefined;
}

/** The sentences that are no such piece. Empty when the reply is proved. */
export function checkVerbatim(reply: string, cited: Fact[], inquiry: Inquiry): Reason[] {
	const tidy = (piece: string): string => straight(piece).replace(/\s+/g, ' ').trim();
	const facts = new Set(cited.flatMap((it) => [it.text, `${headingOf(it)} ${it.text}`]).map(tidy));
	const others = [...fixedLines(inquiry), ...cited.map(({ link }) => link ?? '')].map(tidy);
	const pieces = [...facts, ...others]
		.filter(Boolean)
		.sort((one, other) => other.length - one.length);

	const text = `\n${straight(reply)}`;
	const skipGap = (from: number): number => ((GAP.lastIndex = from), GAP.exec(text), GAP.lastIndex);
	const faults: Reason[] = [];
	let states = false;
	for (let at = 0; text.slice(at).trim() && faults.length < MAX_FAULTS;) {
		// A fact may itself start with a bullet's sign.
		const starts = [at + text.slice(at).search(/\S/), skipGap(at)];
		const [match] = pieces.flatMap((piece) =>
			starts.flatMap((start) => {
				const end = endOf(text, start, piece);
				return end === undefined ? [] : { piece, end };
			}),
		);
		if (match) {
			states ||= facts.has(match.piece);
			at = match.end;
		} else {
			const start = starts[0] - 1;
			const sentence = splitSentences(reply.slice(start))[0].text.trim();
			faults.push({
				...reason('notVerbatim', `"${sentence}"`),
				start,
				end: start + sentence.length,
			});
			at = starts[0] + sentence.length;
		}
	}
	return faults.length || states ? faults : [reason('noStatement')];
}
