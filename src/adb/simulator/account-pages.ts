import type { Navigator, Page } from './app';
import { button, GREEN, label, textButton, textField, topBar } from './kit';
import type { Box } from './widget';

/** What the first build has, or what the second has in its place. */
type Either = <T>(first: T, second: T) => T;

function createAccountPage(navigator: Navigator): Page {
  const name = { value: '' };
  const email = { value: '' };
  const password = { value: '', password: true };
  return {
    name: 'create account',
    widgets: () => [
      ...topBar(navigator, 'New account'),
      label('Grow with us', 16, 112, 26, { bold: true }),
      textField('Your name', 168, name),
      textField('Your email', 244, email),
      textField('Choose a password', 320, password),
      button('Join Fernway', [16, 412, 328, 52], () => navigator.home()),
    ],
  };
}

export function signInPage(navigator: Navigator, either: Either): Page {
  const email = { value: 'fern@example.com' };
  const password = { value: 'photosynthesis', password: true };
  return {
    name: 'sign-in',
    activity: '.SignInActivity',
    neverScrolls: true,
    widgets: () => [
      ...topBar(navigator, 'Sign in'),
      label('Welcome back', 16, 128, 26, { bold: true }),
      textField('Email', 192, email),
      textField('Password', 268, password),
      label('Forgot your password?', 16, 344, 13, { color: GREEN }),
      button(either('Continue', 'Sign in'), [16, 396, 328, 52], () => navigator.home()),
      textButton(
        either('Create account', 'Create an account'),
        either<Box>([16, 464, 328, 48], [16, 708, 328, 48]),
        () => navigator.open(createAccountPage(navigator)),
      ),
    ],
  };
}
