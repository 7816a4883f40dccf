/**
 *     SIMULATION_SCHEDULES=10000 npm test -- test/simulation
 *     SIMULATION_SEED=4711 npm test -- test/simulation         replays one, and prints its steps
 *
 * With both, it runs that many schedules from that seed on. From 400 on, as in the end-to-end run,
 * it also shows that the faults reach every step, and that each check can fail.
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
let mockIsBlindToFacts = false;
jest.mock('../../src/reply/basis', () => {
	const basis = jest.requireActual('../../src/reply/basis');
	const stillStands = (...given: unknown[]) => mockIsBlindToFacts || basis.stillStands(...given);
	return { ...basis, stillStands };
});
jest.useFakeTimers({
	doNotFake: ['Date', 'hrtime', 'nextTick', 'performance', 'queueMicrotask', 'setImmediate'],
});
jest.setTimeout(600_000);

const REPLAYED = !process.env.SIMULATION_SCHEDULES && process.env.SIMULATION_SEED;
const FIRST = Number(process.env.SIMULATION_SEED ?? 1);
const SCHEDULES = Number(process.env.SIMULATION_SCHEDULES ?? 10);
const THOROUGH = SCHEDULES >= 400;
const SCHEDULES_PER_STORE = 50;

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
		const broken: string[] = [];
		for (const seed of seeds) {
			const outcome = await play(rig, seed);
			if (REPLAYED) console.log(outcome.trace.join('\n'));
			for (const [name, found] of Object.entries(outcome.findings))
				broken.push(...found.map((finding) => `seed ${seed}, ${name}: ${finding}`));
			outcomes.push(outcome);
		}
		expect(broken).toEqual([]);
		expect(await verifyStore(rig.store)).toMatchObject({ ok: true });
		return outcomes;
	});
}

function seedsFrom(first: number, length: number): number[] {
	return Array.from({ length }, (_, index) => first + index);
}

async function finds(rig: Rig, kind: keyof Outcome['findings']): Promise<boolean> {
	for (let seed = 1; seed <= 200; seed++)
		if ((await play(rig, seed)).findings[kind].length) return true;
	return false;
}

const seen = { faults: [] as string[], states: [] as string[], replies: [] as string[] };

if (REPLAYED) {
	test(`seed ${REPLAYED} keeps the promises`, () => keepsPromises([Number(REPLAYED)]));
} else {
	for (let done = 0; done < SCHEDULES; done += SCHEDULES_PER_STORE) {
		const seeds = seedsFrom(FIRST + done, Math.min(SCHEDULES_PER_STORE, SCHEDULES - done));
		test(`seeds ${seeds[0]} to ${seeds.at(-1)} keep the promises`, async () => {
			for (const { trace, states, replies } of await keepsPromises(seeds)) {
				seen.faults.push(...trace.filter((line) => line.startsWith('!')));
				seen.states.push(...states);
				seen.replies.push(...replies);
			}
		});
	}
}

if (THOROUGH) {
	test('their faults reached every step, and every kind of reply went all the same', () => {
		const struck = new Set(seen.faults);
		const [states, replies] = [tally(seen.states), tally(seen.replies)];
		console.log(`${seen.faults.length} faults of ${struck.size} kinds`, states, replies);

		expect(AIMS.map(lineOf).filter((line) => !struck.has(line))).toEqual([]);
		expect(seen.faults.filter((line) => line.includes('sendDeferred'))).not.toEqual([]);
		// Leaving all mail to a person would keep every promise too.
		for (const kind of ['full', 'partial', 'acknowledgement', 'person'])
			expect([kind, replies[kind] > SCHEDULES / 10]).toEqual([kind, true]);
		expect(Object.keys(states)).toEqual(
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
		[
			'promiseBroken',
			'a hand-off counts as done before it has succeeded',
			`UPDATE messages SET handoff = 'done' WHERE handoff = 'due'`,
		],
		[
			'silent',
			"a person's approval is forgotten",
			`UPDATE messages SET outcome = 'held' WHERE author = 'person' AND outcome = 'approved'`,
		],
	] as const)('it finds %s when %s', (kind, _, statement) =>
		withRig(async (rig) => {
			rig.sabotage = ({ store }) => store.sql.run(statement);
			expect(await finds(rig, kind)).toBe(true);
		}),
	);

	test('it finds overColleague when Send Reply does not look at the mailbox', async () => {
		const blind = jest.spyOn(Originals.prototype, 'obstacleTo').mockResolvedValue(null);
		const found = withRig((rig) => finds(rig, 'overColleague'));
		expect(await found.finally(() => blind.mockRestore())).toBe(true);
	});

	test('it finds stale when a reply that has waited goes whatever its facts say', async () => {
		mockIsBlindToFacts = true;
		const found = withRig((rig) => finds(rig, 'stale'));
		expect(await found.finally(() => (mockIsBlindToFacts = false))).toBe(true);
	});
}
