import type { FactSheet } from './fact';

/** One row of the table that shows an owner how the sources were read. More columns would not fit the editor. */
export interface PreviewRow {
	status: 'quotable' | 'withheld';
	/** Empty for what is withheld: a sheet does not have that text. */
	text: string;
	reason: string;
	place: string;
}

/** In the order of the file. Of several sources, the facts come first. */
export function previewOf({ facts, withheld }: FactSheet): PreviewRow[] {
	const placeOf = (line: number, source?: string, context?: string): string =>
		`Line ${line}${source ? ` of ${source}` : ''}${context ? `, under ${context}` : ''}`;
	const rows = [
		...facts.map(({ line, page, context, text }) => ({
			line,
			status: 'quotable' as const,
			text,
			reason: '',
			place: placeOf(line, page, context),
		})),
		...withheld.map(({ line, source, reason }) => ({
			line,
			status: 'withheld' as const,
			text: '',
			reason,
			place: placeOf(line, source),
		})),
	];
	const isOneSource = !withheld.some(({ source }) => source) && withheld.length > 0;
	if (isOneSource) rows.sort((one, other) => one.line - other.line);
	return rows.map(({ line, ...row }) => row);
}
