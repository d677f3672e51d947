import type { Channel, TextRole } from '../syntax/outline';

/** Where the value of an expression goes, as far as the code around it says. */
export interface Sink {
  channel?: Channel;
  role?: TextRole;
  /** The view that it is set on, as `viewKey` spells it. */
  view?: string;
  /** The variable that it is assigned to. */
  holder?: string;
}

export const NO_SINK: Sink = {};

/** What holds inside one pair of brackets. */
export class Frame {
  /** The call that new calls nest in. */
  parent: number;
  /** The call that mentions are arguments of, and which argument. */
  call: number;
  arg: number;
  /** Whether its commas part that call's arguments. */
  listsArguments = false;
  /** The capitalised name before its bracket, and the commas passed since. */
  maker: string | undefined = undefined;
  position = 0;
  /** Its first argument is a key, a route or a pattern. */
  startsWithKey = false;
  /** It is a piece of a longer text. */
  joined: boolean;
  /** The view that `this` is, as in `title.apply { … }`. */
  receiver: string | undefined;
  /** The keys of the objects around it, with dots. */
  keyPath: string;
  /** The assignment being read, which lasts to the end of its last line. */
  assignment: Sink | undefined = undefined;
  assignmentLine = 0;

  constructor(
    readonly end: number,
    readonly outer: Frame | undefined,
    public sink: Sink,
  ) {
    this.parent = outer ? outer.parent : -1;
    this.call = outer ? outer.call : -1;
    this.arg = outer ? outer.arg : 0;
    this.joined = outer ? outer.joined : false;
    this.receiver = outer?.receiver;
    this.keyPath = outer ? outer.keyPath : '';
  }

  sinkOn(line: number): Sink {
    return this.assignment && line <= this.assignmentLine ? this.assignment : this.sink;
  }
}
