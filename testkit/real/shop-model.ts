import { OPEN, planFor, priceAt } from '../flow-settings';
import { reviewOf, sentencesIn } from '../scripted-model';
import type { ModelScript } from './model-server';

export const SHOP_FACTS = [OPEN, priceAt(2)];

/** Drafts from SHOP_FACTS by the topics that a mail names, and reviews. It answers at once. */
export const shopModel: ModelScript = ({ prompt }) => {
	const sentences = sentencesIn(prompt);
	if (sentences) return reviewOf(sentences);
	const mail = prompt.split('\n## The mail\n')[1]?.split('\n\n## ')[0] ?? '';
	const written = mail.slice(mail.indexOf('\nSubject: '), mail.lastIndexOf('?') + 1);
	const plan = planFor(
		written,
		SHOP_FACTS.map((text) => ({ id: text, text })),
	);
	const reply = `Hello,\n\n${plan.asks.flatMap(({ facts }) => facts).join(' ')}`;
	return JSON.stringify({ ...plan, language: 'en', reply });
};
