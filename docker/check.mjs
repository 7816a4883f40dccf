// node check.mjs URL: becomes the owner of a throwaway n8n, and checks what the image put there.
import assert from 'node:assert/strict';
import console from 'node:console';
import process from 'node:process';

const { fetch } = globalThis;
const url = process.argv[2];
const owner = {
	email: 'owner@example.org',
	password: 'Safe-reply-1',
	firstName: 'A',
	lastName: 'B',
};

const setup = await fetch(`${url}/rest/owner/setup`, {
	method: 'POST',
	headers: { 'content-type': 'application/json' },
	body: JSON.stringify(owner),
});
assert.equal(setup.status, 200);
const cookie = setup.headers.getSetCookie()[0].split(';')[0];
const get = async (route) => (await fetch(url + route, { headers: { cookie } })).json();

const { data: workflows } = await get('/rest/workflows');
assert.equal(workflows.length, 1);
const { data: example } = await get(`/rest/workflows/${workflows[0].id}`);
const known = new Set((await get('/types/nodes.json')).map(({ name }) => name));
assert.deepEqual(
	example.nodes.map(({ type }) => type).filter((type) => !known.has(type)),
	[],
);
assert.equal(example.settings.saveDataSuccessExecution, 'none');
console.log(`n8n has "${example.name}" once, and knows its ${example.nodes.length} nodes.`);
