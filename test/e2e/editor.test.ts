import path from 'node:path';
import { ROOT } from '../../scripts/setup/places';
import {
	DEFAULT_USER,
	type Json,
	type MockImap,
	PASSWORD,
	question,
	sharedN8n,
	startMockImap,
} from '../../testkit/real';
import { Editor } from '../../testkit/real/n8n/editor';

// The tests are one visit by a new user, in order, since loading the editor is what takes time.
const n8n = sharedN8n();
const TRIGGER = 'Email Inbox Trigger';
const JOBS = 'jobs@example.org';
let imap: MockImap;
let editor: Editor;

beforeAll(async () => {
	imap = await startMockImap();
	await imap.account().createFolder('Support');
	const mail = question(1, {
		to: JOBS,
		subject: 'Apprentices',
		text: 'Are you taking on apprentices?',
	});
	await imap.account().deliver(mail, { folder: 'Support' });
	editor = await Editor.open(n8n);
	await editor.page.goto('/workflow/new');
});
afterAll(() => Promise.all([editor?.close(), imap.close()]));

async function search(word: string, name: string) {
	await editor.part('node-creator-search-bar').fill(word);
	const item = editor.part('node-creator-item-name').filter({ hasText: name });
	await item.waitFor();
	return item;
}

async function findEach(wanted: string[][]) {
	for (const [word, name] of wanted) {
		// The results of the word before must be gone, or they could pass for these.
		await editor.part('node-creator-search-bar').fill('zzzzzz');
		await editor.part('node-creator-item-name').first().waitFor({ state: 'detached' });
		expect(await (await search(word, name)).innerText()).toBe(name);
	}
}

test('the nodes are found by everyday words', async () => {
	await editor.part('canvas-plus-button').click();

	await findEach([
		['imap', TRIGGER],
		['email', TRIGGER],
		['email', 'Send Reply'],
		['fact', 'Fact Sheet'],
		['fact', 'Citation Gate'],
		['mask', 'Audit Trail'],
		['audit', 'Audit Trail'],
		['readback', 'Sent Readback'],
	]);
});

test.each(['email', 'safe reply'])(
	'"%s" brings up the trigger among the first seven',
	async (word) => {
		await findEach([[word, TRIGGER]]);

		const names = await editor.part('node-creator-item-name').allInnerTexts();

		expect(names.slice(0, 7)).toContain(TRIGGER);
	},
);

test('a new user adds the trigger, tests a credential, picks a folder and fetches a message', async () => {
	const { page } = editor;
	// n8n does not let a community node be dragged; it shows its details first.
	await (await search('inbox', 'Inbox Trigger')).click();
	await page.getByText('Add to workflow').click();

	// Other test files may have left credentials, with which n8n shows a list and not a button.
	const list = editor.part('node-credentials-select');
	const connect = page.getByText('Connect to Safe Reply Mailbox');
	await connect.or(list).first().click();
	const dialog = editor.part('editCredential-modal');
	const create = editor.part('node-credentials-select-item-new').filter({ visible: true });
	await dialog.or(create).first().waitFor();
	if (await create.isVisible()) await create.click();

	await editor.fill('user', DEFAULT_USER);
	await editor.fill('password', 'wrong');
	await editor.fill('imapHost', imap.host);
	await editor.fill('imapPort', String(imap.port));
	await editor.choose('imapSecurity', 'None (Unencrypted)');
	expect(await editor.part('parameter-input-grants').innerText()).toContain('Read');
	await dialog.getByText('Add Address').click();
	await editor.fill('address', JOBS);
	await editor.fill('name', 'The Workshop');
	await dialog.getByText('Setup credential').click();
	await editor.part('credential-save-button').click();
	await dialog.getByText('More details').click();
	expect(await dialog.innerText()).toMatch(/IMAP failed.*password/i);

	await editor.fill('password', PASSWORD);
	await editor.part('credential-save-button').click();
	await dialog.waitFor({ state: 'hidden' });

	const saved = (await n8n.rest<Json[]>('GET', '/credentials')).find(({ name }) =>
		/^Safe Reply Mailbox/.test(name),
	);
	const { data } = await n8n.rest('GET', `/credentials/${saved!.id}?includeData=true`);
	expect(data.otherAddresses).toMatchObject({ entries: [{ address: JOBS, name: 'The Workshop' }] });

	// n8n keeps the picker's error from the wrong password until the node is opened again.
	await editor.reopen('Inbox Trigger');
	await editor.pickFolder('Inbox Trigger', 'Support');
	await editor.part('node-execute-button').click();
	await editor.part('output-panel').getByText('Are you taking on apprentices?').first().waitFor();
	await editor.part('ndv-close-button').click();
});

test('they import the main example, and see that a model has to be chosen', async () => {
	const { page } = editor;
	await editor.node('Inbox Trigger').click();
	await page.keyboard.press('Delete');
	await editor.node('Inbox Trigger').waitFor({ state: 'detached' });
	const file = path.join(ROOT, 'examples', 'answer-with-a-model.json');
	await editor.part('workflow-import-input').setInputFiles(file);
	await editor.node('Desk').waitFor();

	const canvas = await editor.part('canvas').innerText();
	for (const label of ['Notices', 'Approved', 'For a Person', 'Reviewer', 'Choose a model'])
		expect(canvas).toContain(label);
	await editor.part('node-issues', editor.node('Chat Model')).hover();
	await page.getByText('Parameter "Model" is required').waitFor();
});
