import { languageOf } from '../text/language';
import { Support, valuesOfAll } from './support';
import { findValues } from './values-in';

/**
 * The values in a text that none of the sources has, as the text writes them. It knows no grammar,
 * so it cannot tell that a value is attached to the wrong thing.
 */
export function unsupportedValues(
	text: string,
	sources: string[],
	options: { language?: string; sourceLanguage?: string } = {},
): string[] {
	const language = options.language ?? languageOf(text);
	const sourceLanguage = options.sourceLanguage ?? languageOf(sources.join('\n'));
	const support = new Support(valuesOfAll(sources, sourceLanguage, language));
	const lacking = support.lacking(findValues(text, language, sourceLanguage));
	return [...new Set(lacking.map((value) => value.text))];
}
