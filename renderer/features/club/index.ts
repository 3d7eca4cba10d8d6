export { Claims } from './Arrivals';
export { ClassWork, SetToClassDialog } from './ClassWork';
export { Events, TermSheet, type TermSheetProps } from './Events';
export { Members } from './Members';
export { BackButton, openHallGame, useOrganiserPage } from './navigation';
