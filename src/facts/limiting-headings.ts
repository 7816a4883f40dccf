import { loadLanguages } from '../languages/languages';
import { keysOf } from '../text/tokens';
import type { Entry } from './entry';
import { LIMITING_WORDS } from './word-lists';

const LIMIT = new RegExp(String.raw`(?<!\p{L})${LIMITING_WORDS}(?!\p{L})`, 'iu');
const STEM_LENGTH = 5;
const OPENING_WORDS = 3;

/** "We open at 9am" under Leeds and "We open at 10am" under York each need their heading. */
export function nameTwins(entries: Entry[]): void {
	const shapeOf = ({ text }: Entry): string => text.replace(/\d[\d.,:]*/g, '0');
	for (const [twin, headings] of tellingHeadings(entries, shapeOf)) {
		const missing = headings.filter((heading) => !twin.text.startsWith(heading));
		twin.text = [...missing, twin.text].join(': ');
	}
}

export function isLimiting(heading: string): boolean {
	return LIMIT.test(heading);
}

/** For each heading that seems to limit facts which do not say so, the first such fact. */
export function unstatedLimits(entries: Entry[]): Map<Entry, string> {
	const headed = entries.filter(({ headings }) => headings.length);
	const alike = tellingHeadings(headed, openingOf);
	const limits = new Map<Entry, string>();
	const reported = new Set<string>();
	for (const entry of headed) {
		const heading = entry.headings.find(
			(name) =>
				!reported.has(name) &&
				(isLimiting(name) || alike.get(entry)?.includes(name)) &&
				!mentions(entry.text, name),
		);
		if (!heading) continue;
		reported.add(heading);
		limits.set(entry, heading);
	}
	return limits;
}

/** Groups entries by a key, and gives each the headings that set it apart in its group. */
function tellingHeadings(entries: Entry[], keyOf: (entry: Entry) => string): Map<Entry, string[]> {
	const groups = new Map<string, Entry[]>();
	for (const entry of entries) {
		const key = keyOf(entry);
		if (key && !groups.get(key)?.push(entry)) groups.set(key, [entry]);
	}
	const telling = new Map<Entry, string[]>();
	for (const group of groups.values()) {
		const shared = group[0].headings.filter((name) =>
			group.every(({ headings }) => headings.includes(name)),
		);
		for (const entry of group) {
			const own = entry.headings.filter((name) => !shared.includes(name));
			if (own.length) telling.set(entry, own);
		}
	}
	return telling;
}

function isContentWord(key: string): boolean {
	return /^\p{L}/u.test(key) && !loadLanguages().all.some(({ roles }) => roles.has(key));
}

function stemsOf(text: string): string[] {
	return keysOf(text)
		.filter(isContentWord)
		.map((key) => key.replace(/s$/, '').slice(0, STEM_LENGTH));
}

function openingOf({ text }: Entry): string {
	const keys = keysOf(text.slice(0, 80));
	const start = keys.findIndex(isContentWord);
	return start < 0 ? '' : keys.slice(start, start + OPENING_WORDS).join(' ');
}

function mentions(text: string, heading: string): boolean {
	if (text.includes(heading)) return true;
	const stems = new Set(stemsOf(text));
	const limit = stemsOf(LIMIT.exec(heading)?.[0] ?? '');
	// "Leeds branch" is named by "Leeds", and "Prices for members" by "members".
	const isLimitOnly = /\b(for|für)\b/i.test(heading) && limit.length;
	return (isLimitOnly ? limit : stemsOf(heading)).some((stem) => stems.has(stem));
}
