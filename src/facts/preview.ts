import { readingOf } from './citations';
import type { FactSheet } from './fact';

/** One row of the table that shows an owner how the sources were read. */
export interface PreviewRow {
	status: 'quotable' | 'withheld';
	text: string;
	/** Why it is withheld. */
	reason: string;
	warning: string;
	section: string;
	place: string;
	id: string;
}

export function previewOf(sheet: FactSheet, showsWithheld: boolean): PreviewRow[] {
	const lines = readingOf(sheet).lines.filter(({ withheld }) => withheld?.text.trim() !== '');
	return lines.map(({ place, warnings, quotable, withheld }) => ({
		status: quotable ? 'quotable' : 'withheld',
		text: quotable?.fact.text ?? ((showsWithheld && withheld?.text) || ''),
		reason: withheld?.reason ?? '',
		warning: warnings.map((warning) => `This ${warning}`).join(' '),
		section: quotable?.fact.context ?? '',
		place,
		id: quotable?.fact.id ?? '',
	}));
}
