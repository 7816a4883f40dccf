/** The fixed words around the facts. None of them may assert anything about the business. */
export interface Frame {
	/** May hold {firstName} or {name}, which is left out unless the sender has a plain name. */
	greeting: string;
	opening: string;
	/** The plan may put one of these two before an answer. */
	regret: string;
	sympathy: string;
	/** Ends a partial answer. */
	handOff: string;
	closing: string;
	/** For a customer who writes in this language, when the facts are in another {language}. */
	otherLanguage: string;
}

export const FRAMES = {
	en: {
		greeting: 'Hello {firstName},',
		opening: 'Thank you for your message.',
		regret: 'We are sorry that this may not be the answer you hoped for.',
		sympathy: 'We are sorry to hear that.',
		handOff: 'We will get back to you separately about the rest of your message.',
		closing: 'Kind regards,',
		otherLanguage: 'Please excuse us for answering in {language}.',
	},
	de: {
		greeting: 'Guten Tag {name},',
		opening: 'vielen Dank für Ihre Nachricht.',
		regret: 'Leider ist das vielleicht nicht die Antwort, die Sie sich erhofft haben.',
		sympathy: 'Das tut uns leid.',
		handOff: 'Zum Rest Ihrer Nachricht melden wir uns noch gesondert bei Ihnen.',
		closing: 'Freundliche Grüße',
		otherLanguage: 'Bitte entschuldigen Sie, dass wir auf {language} antworten.',
	},
	fr: {
		greeting: 'Bonjour {firstName},',
		opening: 'Merci pour votre message.',
		regret: 'Nous regrettons que ce ne soit peut-être pas la réponse que vous espériez.',
		sympathy: "Nous sommes désolés de l'apprendre.",
		handOff: 'Nous reviendrons vers vous séparément pour le reste de votre message.',
		closing: 'Cordialement,',
		otherLanguage: 'Veuillez nous excuser de vous répondre en {language}.',
	},
	es: {
		greeting: 'Hola, {firstName}:',
		opening: 'Gracias por su mensaje.',
		regret: 'Lamentamos que quizá no sea la respuesta que esperaba.',
		sympathy: 'Lo sentimos mucho.',
		handOff: 'Le responderemos por separado sobre el resto de su mensaje.',
		closing: 'Un cordial saludo,',
		otherLanguage: 'Disculpe que le respondamos en {language}.',
	},
	it: {
		greeting: 'Buongiorno {firstName},',
		opening: 'grazie per il suo messaggio.',
		regret: 'Ci dispiace che forse non sia la risposta che sperava.',
		sympathy: 'Ci dispiace molto.',
		handOff: 'Le risponderemo a parte sul resto del suo messaggio.',
		closing: 'Cordiali saluti,',
		otherLanguage: 'Ci scusi se le rispondiamo in {language}.',
	},
	nl: {
		greeting: 'Goedendag {firstName},',
		opening: 'Bedankt voor uw bericht.',
		regret: 'Helaas is dit misschien niet het antwoord waarop u hoopte.',
		sympathy: 'Wat vervelend om te horen.',
		handOff: 'Op de rest van uw bericht komen we apart bij u terug.',
		closing: 'Met vriendelijke groet,',
		otherLanguage: 'Onze excuses dat we in het {language} antwoorden.',
	},
	pt: {
		greeting: 'Olá, {firstName},',
		opening: 'Agradecemos a sua mensagem.',
		regret: 'Lamentamos que talvez não seja a resposta que esperava.',
		sympathy: 'Lamentamos muito.',
		handOff: 'Responderemos em separado ao resto da sua mensagem.',
		closing: 'Atenciosamente,',
		otherLanguage: 'Pedimos desculpa por responder em {language}.',
	},
} satisfies Record<string, Frame>;

export type FrameLanguage = keyof typeof FRAMES;

export const FRAME_LANGUAGES = Object.keys(FRAMES) as FrameLanguage[];

/** The lines of a frame that a plan may choose. */
export const CHOSEN_LINES = ['regret', 'sympathy'] as const;

export type ChosenLine = (typeof CHOSEN_LINES)[number];
