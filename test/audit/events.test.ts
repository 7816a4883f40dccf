import fs from 'node:fs';
import path from 'node:path';
import { describeFault } from '../../src/audit/describe-fault';
import { type AuditEvent, detailsOf, EVENTS, isCode } from '../../src/audit/events';
import { audited } from '../../src/flows/run';
import { Problem } from '../../src/problem';
import { ADDRESS, ALL_OF_IT, bytesIn, NAME, traces } from './canary/canary';
import { ScratchTrail } from './scratch-trail';

const details = Object.entries(EVENTS).flatMap(([event, schema]) =>
	Object.keys(schema.details).map((name) => [event, schema.outcomes[0], name]),
);

test('no detail of any event takes free text', () => {
	for (const [event, outcome, name] of details) {
		for (const value of [ADDRESS, NAME, 'Ottoline', [NAME], { name: NAME }, '+12025550143']) {
			const entry = { event, outcome, details: { [name]: value } } as AuditEvent;
			expect(() => detailsOf(entry)).toThrow('does not allow');
		}
	}
});

test('an undeclared outcome or detail is refused', () => {
	const entry = { event: 'send', outcome: 'sent' };

	expect(() => detailsOf({ ...entry, outcome: 'lost' } as never)).toThrow('no such outcome');
	expect(() => detailsOf({ ...entry, details: { to: 1 } } as never)).toThrow('does not allow');
});

test('the code of every Problem in the source fits into a row', () => {
	const source = ['src', 'nodes'].map((it) => bytesIn(path.join(__dirname, '../..', it))).join();
	const made = /new (?:\w*Problem|Denial|Outage|Refusal)\(\s*'([^']*)'/g;
	const codes = [...source.matchAll(made)].map(([, code]) => code);

	expect(codes.length).toBeGreaterThan(50);
	expect(codes.filter((code) => !isCode(code))).toEqual([]);
});

test('the manual lists every event with its outcomes and details', () => {
	const manual = fs.readFileSync(path.join(__dirname, '../../docs/nodes/audit-trail.md'), 'utf8');

	for (const [event, schema] of Object.entries(EVENTS)) {
		const line = manual.split('\n').findLast((it) => it.startsWith(`| \`${event}\` `));
		for (const name of [...schema.outcomes, ...Object.keys(schema.details)]) {
			expect(line).toContain(`\`${name}\``);
		}
	}
});

test.each([
	['a Problem with an odd code', new Problem(ADDRESS, 'Odd.'), 'refused'],
	['a text', ALL_OF_IT, 'error'],
	['null', null, 'error'],
])('the backstop leaves a row when %s is thrown', async (_, thrown, outcome) => {
	const trail = await ScratchTrail.open();

	await expect(audited(trail, 'mailbox.read', () => Promise.reject(thrown))).rejects.toBe(thrown);

	const records = await trail.records().finally(() => trail.close());
	expect(records.map((row) => [row.outcome, row.details])).toEqual([
		[outcome, { operation: 'mailbox.read' }],
	]);
});

test('a fault is described by its kind and place, and never by its text', () => {
	const error = Object.assign(new RangeError(`${ALL_OF_IT}\n    at /x/vexmoor.js:1:1`), {
		code: 'EPIPE',
	});
	const odd = [ALL_OF_IT, null, { name: NAME, code: NAME, stack: NAME }];

	expect(describeFault(error)).toMatch(/\(RangeError, EPIPE, events\.test\.ts:\d+/);
	expect(traces([error, ...odd].map(describeFault))).toEqual([]);
});
