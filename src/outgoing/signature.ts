import { layoutOf } from '../facts/citations';
import type { FactSheet } from '../facts/fact';
import { Problem } from '../problem';

/** The lines under one heading of the facts. Each client's facts can thus bring their own signature. */
export function signatureIn(sheet: FactSheet, heading: string): string {
	const layouts = sheet.facts
		.filter(({ context }) => context.toLowerCase().endsWith(heading.toLowerCase()))
		.map((fact) => layoutOf(sheet, fact));
	const lines = layouts.filter(
		({ headings }) => headings.at(-1)?.toLowerCase() === heading.toLowerCase(),
	);
	if (lines.length) return lines.map(({ ownText }) => ownText).join('\n');
	throw new Problem(
		'noSignature',
		`The facts have nothing under a heading "${heading}". Add it, with a bullet for each line of the signature, or remove the gate's option Signature From Heading.`,
	);
}
