const LOCK = String.raw`alarm(?:es?|a|anlage|code|system)?|allarme|key[ -]?(?:safe|box)|lock[ -]?box|padlock|keypad|(?:door|gate|safe|lock|entry|access) (?:code|pin)|digicode|cadenas|boîte à clés|code (?:du portail|de la porte|d['’]entrée)|(?:tür|tor|tresor|zugangs)code|schlüssel(?:safe|tresor|kasten)|zahlenschloss|candado|lucchetto|hangslot|sleutelkluis(?:je)?|deurcode|cadeado`;
/** No price, quantity or year, and no part of a phone number. */
const CODE = String.raw`(?!(?:19|20)\d\d(?!\d))\d{4,6}(?![.,:/ -]?\d|\p{L}| ?[$€£%]|,-| (?:eur|dollar|pound|chf|kr|mm|cm))`;
const LOCK_CODE = new RegExp(
	String.raw`(?<!\p{L})(?:${LOCK})(?!\p{L})(?<between>[^\d$€£.?!]{0,30})(?<=[ :#=])${CODE}`,
	'iu',
);
const OTHER_NUMBER =
	/price|cost|prei?s|kost|prix|co[uû]t|precio|cuesta|prezzo|prijs|preço|custa|model|typ|art|call|phone|tel/i;

/** Whether a line gives the number that opens a door. Any sender could ask for it. */
export function holdsLockCode(text: string): boolean {
	const between = LOCK_CODE.exec(text)?.groups?.between;
	return between !== undefined && !OTHER_NUMBER.test(between);
}
