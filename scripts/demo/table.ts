const GAP = '  ';
const MAX_COLUMN = 32;

/** A subject is a stranger's text, and must not move the cursor or turn the line around. */
export function plain(text: string): string {
	return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');
}

function fit(text: string, width: number): string {
	const letters = [...text];
	return letters.length > width ? `${letters.slice(0, width - 1).join('')}…` : text.padEnd(width);
}

/** Long cells are cut, except in the last column. */
export function table(header: string[], rows: string[][]): string[] {
	const widths = header.map((title, column) =>
		Math.min(MAX_COLUMN, Math.max(title.length, ...rows.map((row) => row[column].length))),
	);
	const last = header.length - 1;
	return [header, ...rows].map((row) =>
		row.map((cell, column) => (column === last ? cell : fit(cell, widths[column]))).join(GAP),
	);
}
