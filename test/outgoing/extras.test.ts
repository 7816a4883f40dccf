import { loadFacts } from '../../src/facts/fact-sheet';
import { extrasFor } from '../../src/outgoing/extras';

test("a reply that uses a customer's record keeps no Cc", () => {
	const settings = { attachments: [], quoteLength: 0, ccDomains: ['example.com'], bcc: [] };
	const mail = { text: '', cc: [{ address: 'bo@example.com' }, { address: 'ANA@example.com' }] };
	const source = {
		mail,
		to: 'ana@example.com',
		sheet: loadFacts('We are open.'),
		facts: [],
		signature: '',
	};

	expect(extrasFor(settings, { ...source, usesRecord: false })?.extras.cc).toEqual([
		'bo@example.com',
	]);
	expect(extrasFor(settings, { ...source, usesRecord: true })).toBeNull();
});
