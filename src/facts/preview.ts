import { readingOf } from './citations';
import type { FactSheet } from './fact';

/** One row of the table that shows an owner how the sources were read. More columns would not fit the editor. */
export interface PreviewRow {
	status: 'quotable' | 'withheld';
	text: string;
	/** Why it is withheld, and what looks wrong with it. */
	reason: string;
	place: string;
}

export function previewOf(sheet: FactSheet, showsWithheld: boolean): PreviewRow[] {
	const lines = readingOf(sheet).lines.filter(({ withheld }) => withheld?.text.trim() !== '');
	return lines.map(({ place, warnings, quotable, withheld }) => {
		const reasons = [withheld?.reason, warnings.map((warning) => `This ${warning}`).join(' ')];
		const heading = quotable?.layout.headings.findLast((it) => !quotable.fact.text.includes(it));
		return {
			status: quotable ? 'quotable' : 'withheld',
			text: quotable?.fact.text ?? ((showsWithheld && withheld?.text) || ''),
			reason: reasons.filter(Boolean).join('. '),
			place: heading ? `${place}, under ${heading}` : place,
		};
	});
}
