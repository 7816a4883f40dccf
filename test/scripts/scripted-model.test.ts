import fs from 'node:fs';
import { SAMPLE_NOTES_FILE } from '../../scripts/examples';
import { NOTE_READINGS } from '../../scripts/sample-readings';
import { scriptedAnswer } from '../../scripts/scripted-model';
import { answerMail, importFacts, readMail } from '../../src/library';
import { question } from '../../testkit';

const model = async ({ prompt }: { prompt: string }) => scriptedAnswer(prompt);

test('every recorded reading belongs to a line of the sample notes, and passes the checks', async () => {
	const source = fs.readFileSync(SAMPLE_NOTES_FILE, 'utf8');

	const { proposals } = await importFacts({ source, model });

	expect(source.split('\n')).toEqual(expect.arrayContaining([...NOTE_READINGS.keys()]));
	expect(proposals.map(({ text, status }) => [text, status])).toEqual(
		[...NOTE_READINGS.values()].flat().map((text) => [text, 'proposed']),
	);
});

test('it imports notes that it has never seen, and answers and reviews from them', async () => {
	const source =
		'Kayaks\n\n- A kayak costs 19 € an hour. Paddles are free.\n- No dogs on the jetty';
	const { proposals: facts } = await importFacts({ source, model });
	const mail = await readMail(question(1, { text: 'What does a kayak cost? Is there a café?' }));

	const answer = await answerMail({ mail, facts, model, reviewer: model, wording: 'natural' });

	expect(facts).toMatchObject([{ topic: 'Kayaks' }, { text: 'No dogs on the jetty' }]);
	expect(answer).toMatchObject({
		route: 'partial',
		assurance: 'reviewed',
		reply: expect.stringMatching(/19 € an hour[^]*colleague/),
	});
});
