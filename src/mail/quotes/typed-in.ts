import { htmlSource } from '../body';
import { visibleHtml } from '../html/visible';
import type { Part } from '../mime/part';
import { newestQuotation } from './remove-history';

/** A link's target, and what a plain alternative has in a picture's place. */
const LINK = /(?:https?:\/\/|www\.|mailto:)[^\s<>]+|\[[^[\]\n]{0,200}\]/gi;
const QUESTION = /[?？؟]/;
const BLACK = /^(?:|black|windowtext|inherit|initial|#0{3}|#0{6}|rgb\(0, ?0, ?0\))$/i;

const lettersOf = (text: string): string => text.replace(LINK, '').replace(/[^\p{L}]+/gu, '');

/** Outlook lets a writer type into the earlier message, where only a question or a colour shows it. */
export async function mayBeTypedIn(fullText: string, root: Part): Promise<boolean> {
	const html = htmlSource(root);
	const hasColour = /color/i.test(html);
	if (!hasColour && !QUESTION.test(fullText)) return false;
	const { quoted, isMarked } = newestQuotation(fullText);
	// Between ">" lines a writer's own have no mark and stay in the text, so that question is ours.
	if (!isMarked && QUESTION.test(quoted.replace(LINK, ''))) return true;
	if (!hasColour) return false;

	// The text may come from the plain alternative, so the quotation is found again by its letters.
	const runs: { at: number; colour: string }[] = [];
	let all = '';
	await visibleHtml(html, (text, { color = '' }, inLink) => {
		const letters = lettersOf(text);
		const colour = BLACK.test(color) ? '' : color;
		if (letters && !inLink) runs.push({ at: all.length, colour });
		all += letters;
	});
	const wanted = lettersOf(quoted);
	const start = all.indexOf(wanted.slice(0, 30));
	const inside = runs.filter(({ at }) => start >= 0 && at >= start && at < start + wanted.length);
	return new Set(inside.map(({ colour }) => colour)).size > 1;
}
