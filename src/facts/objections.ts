/** Why a block of a file is withheld, whatever it stands under. */
import { type Block, LINK_TO_FILE } from './block';
import type { Objection, Withheld } from './entry';
import { MAX_FACT_LENGTH } from './fact';
import { plainText } from './inline';
import { holdsLockCode } from './lock-codes';
import {
	type MarkerReason,
	markerOfHeading,
	markerOfLine,
	mayBeEverydayWord,
	opensSection,
} from './markers';
import { ITEM, LABEL } from './scopes';
import { retirementOfLine } from './validity';

const STRUCK = /~~|<(s|del|strike)>|\u0336/i;
const LOCK_CODE: Objection = {
	reason: 'code of a lock',
	warning: 'seems to give the code of a lock, which any sender could ask for. Give it as a record.',
};

export function objectionTo(
	block: Block,
	text: string,
	rank: number,
	today: string,
): Objection | undefined {
	const source = block.lines.join(' ');
	const marker =
		rank <= LABEL
			? (markerOfHeading(text) ?? markerOfLine(source.slice(0, MAX_FACT_LENGTH)))
			: (markerOfLine(source, text) ?? markerOfFirstLine(block));
	if (marker) return { reason: marker, warning: surpriseIn(block, text, marker) };
	if (holdsLockCode(text.slice(0, MAX_FACT_LENGTH))) return LOCK_CODE;
	if (!/[\p{L}\d]/u.test(text) && STRUCK.test(source)) return { reason: 'struck out' };
	if (source.length > MAX_FACT_LENGTH) {
		return {
			reason: 'too long',
			warning: `is left out: it has over ${MAX_FACT_LENGTH} characters.`,
		};
	}
	if (block.isMisaligned) {
		const warning = 'is left out: its cells do not match the header. Put one tab between cells.';
		return { reason: 'misaligned', warning };
	}
	if (rank >= ITEM && LINK_TO_FILE.test(source)) return { reason: 'link to another file' };
	return retirementOfLine(text, today);
}

/** "Not for customers" is a mark on a line of its own, though the note runs on from it. */
function markerOfFirstLine({ lines }: Block): MarkerReason | undefined {
	return lines.length > 1 ? markerOfLine(lines[0].slice(0, MAX_FACT_LENGTH)) : undefined;
}

export function privateCellsOf(
	{ line, privateCells = [] }: Block,
	above: Block | undefined,
): Withheld[] {
	const cells = privateCells.filter(({ value }) => value);
	if (!cells.length) return [];
	const names = cells.map(({ column }) => `"${plainText(column)}"`).join(', ');
	const warning = `is quoted without ${names}, which looks private. Rename the column if it is not.`;
	const text = cells.map(({ value }) => value).join('; ');
	const isFirst = !above?.privateCells?.some(({ value }) => value);
	return [{ line, reason: 'private column', text, warning: isFirst ? warning : undefined }];
}

/** Why an owner may not expect a marked line to be withheld. */
function surpriseIn(block: Block, text: string, reason: string): string | undefined {
	if (block.guessedLine) {
		return `is withheld, and line ${block.guessedLine} with it. If that is a fact, put an empty line above it.`;
	}
	if (block.kind === 'heading' && block.depth === 1 && reason === 'todo') {
		return 'is a top-level heading with a marker, so all that stands under it is withheld.';
	}
	if (reason === 'internal' && mayBeEverydayWord(text) && !opensSection(text, true)) {
		return 'is withheld for a word that may be a marker. Reword it, or start it with INTERNAL.';
	}
	return undefined;
}
