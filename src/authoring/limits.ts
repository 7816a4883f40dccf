import { Problem } from '../problem';

export const MAX_FILE_BYTES = 20_000_000;
export const MAX_CHARACTERS = 5_000_000;
export const MAX_LINES = 25_000;
export const MAX_COLUMNS = 100;
export const MAX_PAGES = 500;

export function assertWithin(found: number, limit: number, unit: string): void {
	if (found <= limit) return;
	throw new Problem(
		'sourceTooLarge',
		`The source has over ${limit.toLocaleString('en')} ${unit}. Split it, or take out what is not needed.`,
	);
}
