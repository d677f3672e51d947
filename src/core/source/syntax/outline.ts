/**
 * The common form that every language is read into. It is plain data, so that it can be cached,
 * and its parts refer to each other by position within the file.
 */

/** Raise this when a reader's output changes, so that cached outlines are read again. */
export const OUTLINE_VERSION = 3;

/** Stand for the parts of a text that are only known at run time. */
export const ANY = '\u0001';
export const NUMBER = '\u0002';

/** A function, a property, a class's own part, or a layout. */
export interface Unit {
  name: string;
  /** The class that it is declared in. */
  owner?: string;
  /** For a screen's entry in a manifest or navigation graph: the class that it describes. */
  partOf?: string;
  /** Whether it builds user interface. */
  draws: boolean;
  line: number;
  parameters: string[];
  /** The functions, classes, constants and layouts that it names. */
  uses: string[];
}

export type Widget =
  'text' | 'field' | 'toggle' | 'slider' | 'image' | 'progress' | 'list' | 'button' | 'other';

export interface Argument {
  name?: string;
  line: number;
  /** Written text, as opposed to a value computed at run time. */
  fixed: boolean;
  /** The start of its expression, with no spaces. */
  code: string;
}

/** A call that makes an element, or an element of a layout. */
export interface Call {
  name: string;
  widget: Widget;
  clickable: boolean;
  /** It is, or lies in, a dialog or menu, which has a window of its own. */
  overlay?: boolean;
  /** It is, or lies in, a view that starts out hidden. */
  hidden?: boolean;
  line: number;
  unit: number;
  /** The call that it is nested in, or -1. */
  parent: number;
  args: Argument[];
  /** The links of its modifier chain that set a look, by name. */
  modifiers?: Argument[];
}

export type Channel = 'text' | 'description' | 'tag';

/** The part of a dialog, bar, row or field that a text fills. */
export type TextRole =
  'title' | 'summary' | 'message' | 'hint' | 'positive' | 'negative' | 'neutral' | 'item';

/** A place that writes a text, or names one. */
export interface Mention {
  /**
   * `resource` is a string table's key, `name` may be a constant's or a property's, `id` declares a
   * view id, and `setter` gives the view of that name a text.
   */
  kind: 'text' | 'resource' | 'name' | 'id' | 'setter';
  value: string;
  /** For a name, what stands before its dot, and the dotted names before that. */
  qualifier?: string;
  scope?: string;
  /** How it reaches the screen, where the code says so. */
  channel?: Channel;
  role?: TextRole;
  /** The view that it is set on, as `viewKey` spells it. */
  view?: string;
  /** It stands where a key, a route or a pattern does. */
  isKey?: boolean;
  /** It is a piece of a longer text. */
  joined?: boolean;
  line: number;
  unit: number;
  /** The call that it is an argument of, or -1, and which argument. */
  call: number;
  arg: number;
  /** The variable that it is assigned to, and the argument or property that it fills. */
  holder?: string;
  field?: string;
  /** For an argument without a name: the class or enum entry that takes it, and at which position. */
  maker?: string;
  position?: number;
}

/** A text under a key: a row of a string table, or a constant. */
export interface Entry {
  key: string;
  text: string;
  line: number;
  /** A constant's class or object. */
  owner?: string;
  /** A `value` is a colour, a dimension or a style: never shown as text, but named by code. */
  kind: 'resource' | 'constant' | 'value';
}

export interface Outline {
  units: Unit[];
  calls: Call[];
  mentions: Mention[];
  entries: Entry[];
  /** A piece of the path of each of the project's own files or folders that it imports. */
  imports?: string[];
  /** From a build file: its application ids, the modules that it depends on, and each flavour's id or suffix. */
  module?: { applicationIds: string[]; dependencies: string[]; flavours: Record<string, string> };
  /** From the file that marks a build's root folder, with the modules that a Gradle build includes. */
  root?: {
    toolkit: 'gradle' | 'flutter' | 'react-native';
    includes: string[];
    /** It only wraps a Flutter or React Native app. */
    isHost?: boolean;
  };
  /** From FixThis's source index: the files that it describes, and their lines as it saw them. */
  described?: { path: string; outline: Outline; excerpts: Record<number, string> }[];
  /** Why part of the file may be missing from this outline. */
  problem?: string;
}

/** One spelling for the id `user_name`, its binding `userName` and a field `mUserName`. */
export function viewKey(name: string): string {
  return name.replace(/^m(?=[A-Z])|_/g, '').toLowerCase();
}

export function emptyOutline(): Outline {
  return { units: [], calls: [], mentions: [], entries: [] };
}
