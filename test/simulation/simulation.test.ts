/**
 *     SIMULATION_SCHEDULES=10000 npm test -- test/simulation
 *     SIMULATION_SEED=4711 npm test -- test/simulation         replays one, and prints its steps
 *
 * With both, it runs that many schedules from that seed on.
 */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { verifyStore } from '../../src/flows/audit/verify';
import { Originals } from '../../src/flows/send/originals';
import { openStore } from '../../src/store/open';
import { startMockImap, startMockSmtp } from '../../testkit';
import { AIMS, lineOf } from './hazards';
import { tally } from './promises';
import { type Outcome, type Rig, Schedule } from './schedule';

// Time is the schedule's alone: a real wait ends at once, and no real timer fires.
jest.mock('node:timers/promises', () => {
	const timers = jest.requireActual('node:timers/promises');
	return { ...timers, setTimeout: () => timers.setImmediate() };
});
jest.useFakeTimers({
	doNotFake: ['Date', 'hrtime', 'nextTick', 'performance', 'queueMicrotask', 'setImmediate'],
});
jest.setTimeout(600_000);

const REPLAYED = !process.env.SIMULATION_SCHEDULES && process.env.SIMULATION_SEED;
const FIRST = Number(process.env.SIMULATION_SEED ?? 1);
const SCHEDULES = Number(process.env.SIMULATION_SCHEDULES ?? 200);
const SCHEDULES_PER_STORE = 50;
const KEPT = { answeredTwice: [], overColleague: [], lost: [], misreported: [] };

async function withRig<T>(work: (rig: Rig) => Promise<T>): Promise<T> {
	// A crash here is a process's, never the machine's, so nothing needs to reach a disk.
	const parent = fs.existsSync('/dev/shm') ? '/dev/shm' : os.tmpdir();
	const folder = fs.mkdtempSync(path.join(parent, 'safe-reply-simulation-'));
	const rig = {
		store: await openStore({ folder }),
		imap: await startMockImap(),
		smtp: await startMockSmtp(),
	};
	try {
		return await work(rig);
	} finally {
		await Promise.all([rig.store.close(), rig.imap.close(), rig.smtp.close()]);
		fs.rmSync(folder, { recursive: true });
	}
}

function play(rig: Rig, seed: number): Promise<Outcome> {
	return new Schedule(rig, seed).run().catch((cause) => {
		throw new Error(`The schedule with seed ${seed} threw.`, { cause });
	});
}

function keepsPromises(seeds: number[]): Promise<Outcome[]> {
	return withRig(async (rig) => {
		const outcomes = [];
		for (const seed of seeds) {
			const outcome = await play(rig, seed);
			if (REPLAYED) console.log(outcome.trace.join('\n'));
			expect({ seed, ...outcome.findings }).toEqual({ seed, ...KEPT });
			outcomes.push(outcome);
		}
		expect(await verifyStore(rig.store)).toMatchObject({ ok: true });
		return outcomes;
	});
}

function seedsFrom(first: number, length: number): number[] {
	return Array.from({ length }, (_, index) => first + index);
}

if (REPLAYED) {
	test(`seed ${REPLAYED} keeps the promises`, () => keepsPromises([Number(REPLAYED)]));
} else {
	const faults: string[] = [];
	const states: string[] = [];

	for (let done = 0; done < SCHEDULES; done += SCHEDULES_PER_STORE) {
		const seeds = seedsFrom(FIRST + done, Math.min(SCHEDULES_PER_STORE, SCHEDULES - done));
		test(`seeds ${seeds[0]} to ${seeds.at(-1)} keep the promises`, async () => {
			for (const outcome of await keepsPromises(seeds)) {
				faults.push(...outcome.trace.filter((line) => line.startsWith('!')));
				states.push(...outcome.states);
			}
		});
	}

	test('their faults reached every step, and most mail was answered all the same', () => {
		const struck = new Set(faults);
		expect(AIMS.map(lineOf).filter((line) => !struck.has(line))).toEqual([]);

		expect(faults.filter((line) => line.includes('sendDeferred'))).not.toEqual([]);
		const ends = tally(states);
		if (process.env.SIMULATION_SCHEDULES) {
			console.log(`${faults.length} faults of ${struck.size} kinds`, ends);
		}
		expect(ends.sent).toBeGreaterThan(states.length / 2);
		expect(Object.keys(ends)).toEqual(
			expect.arrayContaining(['held', 'rejected', 'uncertain', 'refused', 'handedOver']),
		);
	});

	test('a seed gives the same schedule again', async () => {
		const seeds = seedsFrom(1, 8);
		expect(await keepsPromises(seeds.toReversed())).toEqual((await keepsPromises(seeds)).reverse());
	});

	test.each([
		[
			'answeredTwice',
			'a claim with no clear answer is given up',
			`DELETE FROM replies WHERE state IN ('claimed', 'uncertain')`,
		],
		[
			'lost',
			'a message is settled before its execution ends',
			`UPDATE messages SET state = 'settled', due_at = NULL`,
		],
	] as const)('it finds %s when %s', (kind, _, statement) =>
		withRig(async (rig) => {
			rig.sabotage = ({ store }) => store.sql.run(statement);
			let found: string[] = [];
			for (let seed = 1; seed <= 200 && !found.length; seed++) {
				found = (await play(rig, seed)).findings[kind];
			}
			expect(found).not.toEqual([]);
		}),
	);

	test('it finds overColleague when Send Reply does not look at the mailbox', () =>
		withRig(async (rig) => {
			const blind = jest.spyOn(Originals.prototype, 'obstacleTo').mockResolvedValue(null);
			let found: string[] = [];
			for (let seed = 1; seed <= 200 && !found.length; seed++) {
				found = (await play(rig, seed)).findings.overColleague;
			}
			blind.mockRestore();
			expect(found).not.toEqual([]);
		}));
}
