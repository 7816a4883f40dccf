import { Problem } from './problem';

/** Only ISO 8601, since 01/02/2026 has two readings. With no offset it is a time in `zone`. */
export function timeIn(value: unknown, label: string, zone: string): number | undefined {
	const text = value instanceof Date ? value.toISOString() : String(value ?? '').trim();
	if (!text) return undefined;
	const match =
		/^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/.exec(text);
	const [, day, clock = '00:00', offset] = match ?? [];
	const time = Date.parse(`${day}T${clock}${offset ?? 'Z'}`);
	// Date.parse takes 30 February for a day in March.
	if (Number.isNaN(time) || !new Date(day).toISOString().startsWith(day)) {
		throw new Problem(
			'badTime',
			`${label} is not a date. Write it as 2026-03-31 or 2026-03-31T09:00.`,
		);
	}
	return offset ? time : time - offsetAt(time - offsetAt(time, zone), zone);
}

function offsetAt(time: number, timeZone: string): number {
	const wallClock = new Date(time).toLocaleString('sv-SE', { timeZone }).replace(' ', 'T');
	return Date.parse(`${wallClock}Z`) - Math.floor(time / 1000) * 1000;
}
