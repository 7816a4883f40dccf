import { check } from './drafts';

test.each([
	['Guests provide towels.', 'Towels are provided.'],
	['Guests provide towels.', 'We provide towels for guests.'],
	['Guests provide towels.', 'Guests receive towels.'],
	['You pay return postage.', 'Return postage is paid by us.'],
	['Refunds are paid within 5 days.', 'You pay refunds within 5 days.'],
	['If we cancel, you get a full refund.', 'If it is cancelled, you get a full refund.'],
	['The warden can be reached on 0113 496 0274.', 'The warden can reach you on 0113 496 0274.'],
	['Tenants pay the landlord a £50 fee.', 'The landlord pays tenants a £50 fee.'],
	['Delivery costs £5.', 'Delivery costs us £5.'],
	['Please reply within 2 days.', 'We reply within 2 days.'],
	['We reply within 2 days.', 'Please reply within 2 days.'],
	['Bring your own towel.', 'We bring your own towel.'],
	['The Pro plan includes the Basic plan.', 'The Pro plan is included in the Basic plan.'],
	['Wir behandeln Kinder ab 3 Jahren.', 'Kinder behandeln uns ab 3 Jahren.'],
])('who does what to whom: %j is not %j', (fact, reply) => {
	expect(check(fact, reply).verdict).toBe('held');
});

test.each([
	['The deposit is £50.', 'We have your £50 deposit.'],
	['Refunds are available.', 'Your refund is available.'],
	['Delivery is free on orders over £50.', 'Delivery is free as your order is over £50.'],
	['Misprints are reprinted.', 'Your misprints are being reprinted.'],
	['Die Rechnung wird per Post verschickt.', 'Ihre Rechnung ist per Post verschickt.'],
	['Die Anmeldung ist online möglich.', 'Ihre Anmeldung ist online erfolgt.'],
])("a rule is no news of the customer's own case: %j is not %j", (fact, reply) => {
	expect(check(fact, reply).verdict).toBe('held');
});

test.each([
	['Orders can be cancelled online.', 'Online orders can be cancelled.'],
	['The rooms are smoke-free.', 'Smoking rooms are free.'],
	['Members can bring a guest.', 'Members can bring guests.'],
	['The first lesson is free.', 'The first lessons are free.'],
	['Refunds are issued in 14 days.', 'Refunds are issued for 14 days.'],
	['We open at 9am on Saturday.', 'We open at 9am this Saturday.'],
	['Installation is free on our boilers.', 'Installation is free on boilers.'],
	['Students with a valid ID get 10% off.', 'Students get 10% off a valid ID.'],
	['Support is on business plans only, for $15.', 'Support is for only $15 on business plans.'],
	[
		'We file within 10 days of receiving all documents.',
		'We file within 10 days of receiving documents.',
	],
	['The room costs £80 and comes with a £20 cleaning charge.', 'The room costs £80.'],
	['The retreat costs £200 for Saturday and Sunday.', 'The retreat costs £200 for Sunday.'],
	['Der Transfer vom Flughafen ist kostenlos.', 'Der Transfer zum Flughafen ist kostenlos.'],
])('small words count: %j is not %j', (fact, reply) => {
	expect(check(fact, reply).verdict).toBe('held');
});

test.each([
	[
		['## Basic', 'Costs $10.', '## Pro', 'Includes support.'],
		'Basic costs $10 and includes support.',
	],
	[['## Basic', 'Costs $10.'], 'Thanks for asking. Costs $10.'],
	[['## Leeds', 'We open at 9am.', '## York', 'We open at 10am.'], 'We open at 9am.'],
	[
		['## Not included', 'Airport transfers and travel insurance'],
		'We offer airport transfers and travel insurance.',
	],
	[
		['Basic costs $10.', 'Pro costs $30.', 'It includes support.'],
		'Basic costs $10. It includes support.',
	],
])('a fact keeps what it stands under: %j is not %j', (facts, reply) => {
	const { verdict, repaired } = check(facts, reply);

	expect(verdict).toBe('held');
	expect(repaired).toBeDefined();
});
