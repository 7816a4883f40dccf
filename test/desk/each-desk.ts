import { simpleParser } from 'mailparser';
import { NOT_COVERED } from '../../testkit/scripted-model';
import { DeskHarness } from './harness';

const realNow = Date.now;

/** A new Desk for each test, whose model leaves all to a person. Call it where `beforeEach` may stand. */
export function eachDesk(take: (desk: DeskHarness) => void) {
	let [desk, skipped] = [undefined as unknown as DeskHarness, 0];
	beforeEach(async () => {
		skipped = 0;
		jest.spyOn(Date, 'now').mockImplementation(() => realNow() + skipped);
		take((desk = await DeskHarness.open()));
		desk.chain.model.plan = NOT_COVERED;
	});
	afterEach(async () => {
		await desk.close();
		jest.restoreAllMocks();
	});
	return {
		skip: (time: number) => void (skipped += time),
		/** What the SMTP server has taken. */
		sent: () =>
			Promise.all(
				desk.chain.smtp.messages.map(async ({ raw, to }) => ({ ...(await simpleParser(raw)), to })),
			),
	};
}
