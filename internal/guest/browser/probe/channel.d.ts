/** The prefix of the events between the two worlds. It is random, so that no page can hear or forge them. */
declare const CHANNEL: string;
