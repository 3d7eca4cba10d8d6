export { AnnouncementLine } from './Announcement';
export { NewPassword, needsSignIn, SignIn } from './SignIn';
