import type { Link } from '../../core/connection/status';
import type { LayoutFault, PinPlace } from '../../core/display/layout-faults';
import type { Refound } from '../../core/element/refind';
import type { Collection, CollectionOrder } from '../../core/evidence/collection';
import type { Marker } from '../../core/handoff/markers';
import type { Frame } from '../../core/picture/frame';
import type { Grey } from '../../core/picture/grey';
import type { Likeness } from '../../core/route/destination';
import type { Sight } from '../../core/route/sight';
import type { Trail } from '../../core/route/trail';
import type { ConnectionStatus } from '../../core/schema/connection';
import type { DisplayChange, DisplaySettings, SettingName } from '../../core/schema/display';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import type { AttachedPicture, TargetColours } from '../../core/schema/mark';
import type { Rect } from '../../core/schema/node';
import type { AppStatus } from '../../core/schema/request';
import type { Route, RouteStep } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import type { Session, SessionSummary } from '../../core/schema/session';
import type { Target } from '../../core/schema/target';
import type { ScreenFit } from '../../core/schema/verification';
import type { Size } from '../../core/screen/geometry';
import type { Gesture } from '../../core/screen/gesture';
import type { GlassTouch } from '../../core/screen/glass-touch';
import type { SessionStore } from '../../core/files/intake';
import type { Typed } from '../../core/session/typed';
import type { SourceQuestion } from '../../core/source/item-source';
import type { Suggestions } from '../../core/suggestions/suggest';
import type { SessionContents } from '../../core/files/read-folder';
import type { SourceAnswer } from '../source-lookup';
import type { Capture, Finding } from './findings';

export type { GlassTouch };

export type CaptureUpdate =
  { frame: Frame } | { pictureFailed: string } | { part: Partial<Screen> };

export interface Launch {
  restart?: boolean;
  link?: string;
}

/** The commands that the device worker runs on the connected phone. */
export interface Device {
  /** Resolves, once every part is delivered, to a picture of the screen that the tree describes. */
  capture(
    listener: (update: CaptureUpdate) => void,
    wanted?: { pictures: boolean },
  ): Promise<Frame | undefined>;
  openCapture(picture: File, dump?: File): Promise<{ frame: Frame; part: Partial<Screen> }>;
  framesDiffer(a: Frame, b: Frame): Promise<boolean>;
  /** Whether a picture shows another screen than the video's last frame. */
  differsFromVideo(frame: Frame): Promise<boolean>;
  /** The video's last frame, which is a picture of this size. */
  videoGrey(size: Size): Promise<Grey | undefined>;
  /** Nothing for a locked phone: a screen that timed out has not changed. */
  fingerprint(): Promise<string | undefined>;
  perform(gesture: Gesture, pictureWidth: number): Promise<void>;
  /** One reading of the state, with no tree. `size` is in the pixels of the phone's pictures. */
  front(): Promise<{
    locked: boolean;
    packageName?: string;
    activityName?: string;
    keyboard: boolean;
    systemUiKind?: string;
    /** The app that asked, while a permission dialog is in front. */
    behind?: string;
    size?: Size;
  }>;
  /** Waits for the launch. `restart` stops the app first and keeps its data. `link` opens a URI in it. */
  launch(packageName: string, how?: Launch): Promise<void>;
  /** The app's process with its age, and the link that launched its resumed activity, secrets and all. */
  launchOf(packageName: string): Promise<{ pid?: number; link?: string; ageMs?: number }>;
  /** Reports touches on the glass while this app is in front, in place of any earlier watch. */
  watchTouches(
    packageName: string | undefined,
    listener: (touch: GlassTouch) => void,
  ): Promise<void>;
  /** The settings in force, and those among them that `setDisplay` has switched. */
  readDisplay(
    packageName: string,
  ): Promise<{ settings?: DisplaySettings; switched: DisplayChange }>;
  /** Stores the old values first. Resolves to why the phone or the app did not follow. */
  setDisplay(
    change: DisplayChange,
    packageName: string,
  ): Promise<Partial<Record<SettingName, string>>>;
  /** Resolves to the settings that the phone would not take back. */
  restoreDisplay(except?: SettingName[]): Promise<SettingName[]>;
  appStatus(packageName: string): Promise<AppStatus>;
  collect(order: CollectionOrder): Promise<Collection>;
}

/** The connection, and what the preview shows. */
export interface Phone {
  readonly link: Link;
  readonly status: ConnectionStatus;
  /** Set while a phone is connected. */
  readonly serial: string | undefined;
  /** Unset until a session starts. */
  readonly appUnderReview?: string;
  readonly frame: Frame | undefined;
  readonly video: Size | undefined;
  /** Released so that an agent can install a build. */
  readonly lent: boolean;
  /** Resolves once the demo phone is back after a reload. */
  readonly demoStarted?: Promise<void>;
  lend(): Promise<void>;
  takeBack(): Promise<void>;
}

/** Acts on the phone, and notes each step, so that a capture can say how it was reached. */
export interface Recorder {
  /** Grows by one as a gesture, a touch on the glass, a launch or a replay begins. */
  readonly uses: number;
  /** A replay runs, or the phone is reserved for several. */
  readonly busy: boolean;
  /** Keeps the phone `busy` between the replays of `work`. */
  reserving<T>(work: () => Promise<T>): Promise<T>;
  /** @param seen the capture that the gesture was aimed at */
  perform(gesture: Gesture, pictureWidth: number, seen?: Capture): Promise<void>;
  launch(packageName: string, how?: Launch): Promise<void>;
  /** Takes note of a tree that somebody else has read. */
  saw(capture: Capture): void;
  /** The steps so far, for the capture that begins now. */
  mark(): (capture: Screen) => Promise<Trail | undefined>;
  /** The ids of the steps that led to what an app shows now. Nothing if its start is unknown. */
  position(packageName: string): Promise<string[] | undefined>;
  /**
   * Runs a replay, which acts on the phone by itself, one at a time.
   * @param work its signal aborts when somebody else acts. `reached` notes how far it has come
   */
  replaying<T>(
    packageName: string,
    work: (touched: AbortSignal, reached: (trail?: Trail) => void) => Promise<T>,
  ): Promise<T>;
  /** Makes a change to the steps of a stored route count for later captures too. */
  revise(change: (route: Route) => Route | undefined): void;
  /** Keeps these labels out of all steps, past and future. */
  cover(labels: string[]): void;
  /** What was typed in a step. It is in memory only. */
  typedIn(stepId: string): string | undefined;
}

/** Changes to a session, with what else belongs in their transaction. */
export interface Edit {
  changes: WebChange[];
  artifacts?: Map<string, Blob>;
  /** A draft that ends with it. */
  closes?: DraftWorkspace;
  /** The stored keystrokes that it makes an event of. */
  typed?: string;
}

/** The stored sessions. Calls take effect one at a time, in the order that they were made. */
export interface Sessions {
  /** The one on show, with the agents' records applied. */
  readonly current: Session | undefined;
  /** Whether it is closed, or its folder has another owner. */
  isLocked(session: Session): boolean;
  read(sessionId: string): Promise<Session | undefined>;
  /** The session that a capture joins: the one on show if it can, or else a new one. */
  ensure(packageName?: string, simulated?: boolean): Promise<Session>;
  /** With no id, the next capture starts a new session. */
  show(sessionId?: string): Promise<void>;
  /** @param build gets the session as it stands after all earlier changes */
  change(
    sessionId: string,
    build: (session: Session) => WebChange[] | Promise<Edit>,
  ): Promise<void>;
  /** Runs a write of whole sessions between two changes, and shows the result. */
  takeIn<T>(write: (store: SessionStore) => Promise<T>): Promise<T>;
  remove(sessionId: string): Promise<void>;
  /** If the database cannot be read, as much of the session as is in memory. */
  contents(sessionId: string): Promise<SessionContents | undefined>;
  artifact(sessionId: string, key: string): Promise<Blob | undefined>;
}

/** The draft on show, and those that wait behind it. */
export interface Drafts {
  readonly open: DraftWorkspace | undefined;
  readonly waiting: DraftWorkspace[];
  readonly unfinished: boolean;
  /** Resolves when the open draft's capture has all its parts. */
  readonly captured: Promise<void>;
  /** @param capture fills in the draft, and is aborted if another takes its place */
  begin(draft: DraftWorkspace, picture?: Blob, capture?: DraftCapture): void;
  enqueue(draft: DraftWorkspace, picture: Blob): Promise<void>;
  /** Changes the draft with this id, if it is still the open one. */
  update(id: string, change: (draft: DraftWorkspace) => DraftWorkspace, picture?: Blob): void;
  /** Attached pictures, by key, that are written with the open draft's next change. */
  keep(attached: Map<string, Blob>): void;
  /** Those of them that are not yet on disk. */
  readonly unstored: ReadonlyMap<string, Blob>;
  /** Runs one job at a time. Resolves to nothing, without running it, while another is under way. */
  exclusively<T>(job: DraftJob, work: () => Promise<T>): Promise<T | undefined>;
  /** The open draft's picture, with its password fields and covers painted out. */
  coveredPicture(): Promise<Blob | undefined>;
  flush(): Promise<void>;
  /** @param undo what `beforeRecapture` gives from then on */
  replace(
    old: DraftWorkspace,
    draft: DraftWorkspace,
    picture?: Blob,
    undo?: PicturedDraft,
  ): Promise<void>;
  /** The draft whose pins the open one took over. */
  readonly beforeRecapture: PicturedDraft | undefined;
  /** The same for any draft, open or waiting. */
  replacedBy(draft: DraftWorkspace): Promise<PicturedDraft | undefined>;
  forget(draft: DraftWorkspace): Promise<void>;
  /** Shows the first waiting draft, or none if none waits. */
  next(): Promise<void>;
  /** Loads the drafts of the session on show. */
  restore(): Promise<void>;
}

export interface PicturedDraft {
  draft: DraftWorkspace;
  picture?: Blob;
}

export type DraftJob = 'save' | 'recapture';

/** Resolves to the preview's frame if a picture of another screen took its place. */
export type DraftCapture = (signal: AbortSignal) => Promise<Frame | undefined>;

export interface Pictures {
  paintOver(picture: Blob, screen: Screen): Promise<Blob>;
  paintBoxes(picture: Blob, boxes: Rect[]): Promise<Blob>;
  readAttached(file: File): Promise<Frame & { scaledDown: boolean }>;
  cropPictures(picture: Blob, boxes: [key: string, box: Rect][]): Promise<Map<string, Blob>>;
  drawPins(picture: Blob, screen: Screen, markers: Marker[]): Promise<Blob>;
  readColours(picture: Blob, boxes: Rect[]): Promise<TargetColours[]>;
}

/** Aligns two captures, in the compare worker. */
export interface Matcher {
  carryPins(from: DraftWorkspace, to: DraftWorkspace): Promise<DraftWorkspace>;
  followCovers(before: Screen, after: Screen, sameAnyway: boolean): Promise<Rect[]>;
  refind(before: Screen, after: Screen, target: Target): Promise<Refound>;
  fitScreens(screens: Screen[], capture: Screen, meant?: string): Promise<ScreenFit[]>;
  compare(before: Capture, after: Capture, items: Item[], sameScreen: boolean): Promise<Finding[]>;
  suggest(capture: Capture): Promise<Suggestions>;
  greyOf(picture: Blob, size: Size): Promise<Grey>;
  /** The index of the first of `others` that shows what `grey` does, or -1. */
  findPicture(grey: Grey, others: Grey[], height?: number): Promise<number>;
  describeStep(step: RouteStep, screen?: Screen, grey?: Grey): Promise<RouteStep>;
  sightsOf(steps: RouteStep[], now: Capture): Promise<(Sight | undefined)[]>;
  layoutFaults(before: Screen, after: Screen): Promise<LayoutFault[] | undefined>;
  placePins(before: Screen, after: Screen, targets: Target[]): Promise<PinPlace[]>;
  likenessTo(wanted: Screen, targets: Target[], now: Screen): Promise<Likeness | undefined>;
}

/** The app's source. */
export interface Project {
  /** Reads the files that have changed. */
  refresh(): Promise<void>;
  /** Resolves once no reading is under way. */
  settled(): Promise<void>;
  /** An item with its stored lines brought up to date. Nothing unless the app's project is linked. */
  follow(session: Session, screen: Screen, item: Item): Promise<Item | undefined>;
  /** A warning, if the linked project does not seem to build this app. */
  otherApp(packageName: string): Promise<string | undefined>;
  covers(session: Session): boolean;
  find(session: Session, screen: Screen, item: SourceQuestion): Promise<SourceAnswer | undefined>;
  /** Reads the source index that an app's sidekick carries, unless a folder is linked. */
  takeAppIndex(packageName: string): void;
}

/** The linked project's `.fixthis/`. */
export interface Folder {
  readonly agentMayUsePhone: boolean;
  letAgentUsePhone(allowed: boolean): Promise<void>;
  /** Writes a session, and keeps it in step from then on. */
  share(sessionId: string): Promise<void>;
  shares(sessionId: string): boolean;
  /** Brings one of the folder's sessions into the page. False if it has none such. */
  load(sessionId: string): Promise<boolean>;
  /** Makes this page the owner of a session's folder. */
  takeOver(sessionId: string): Promise<void>;
  /** Stops keeping a session in step, and removes its folder if that is this page's. */
  forget(sessionId: string): Promise<void>;
  evidenceBytes(): Promise<number>;
}

export interface Question<Answer = unknown> {
  title: string;
  message: string;
  /** What the question is about, one entry a line. */
  list?: string[];
  /** Text to copy by hand. */
  text?: string;
  pictures?: { label: string; picture: Blob }[];
  /** The label of the way out, which Escape also takes. */
  cancel?: string;
  choices: { label: string; answer: Answer; kind?: 'primary' | 'danger' }[];
}

export interface Questions {
  /** Resolves to nothing if the reviewer backs out. */
  ask<Answer>(question: Question<Answer>): Promise<Answer | undefined>;
  /** Asks before something is lost. */
  confirm(title: string, message: string, label: string, cancel?: string): Promise<boolean>;
}

export interface Notices {
  done(text: string): void;
  /** @param about a problem of the session on show goes when the reviewer leaves that session */
  problem(text: string, about?: 'session' | 'file'): void;
  note(text: string): void;
  offer(text: string, label: string, run: () => Promise<void>): void;
  /** Starts work that nobody waits for, and tells the reviewer if it fails. */
  attempt(work: () => unknown): void;
}

export type Page = 'phone' | 'overview' | 'verify';

/** All that the page's workflows reach. The page builds it once, and a test fakes it. */
export interface Ports {
  clock: { now(): number; newId(): string; pause(ms: number): Promise<void> };
  device: Device;
  phone: Phone;
  recorder: Recorder;
  sessions: Sessions;
  drafts: Drafts;
  /** What is typed to an agent and not yet sent. */
  replies: {
    textOf(sessionId: string, itemId: string): string;
    type(sessionId: string, itemId: string, text: string): Promise<void>;
    picturesOf(sessionId: string, itemId: string): AttachedPicture[];
    /** @param artifacts the files of those that are new or newly covered */
    setPictures(
      sessionId: string,
      itemId: string,
      pictures: AttachedPicture[] | undefined,
      artifacts?: Map<string, Blob>,
    ): Promise<void>;
    clear(sessionId: string, itemId: string): Promise<void>;
  };
  /** Changes to attached pictures, one at a time. A save waits for them, since a large file is slow to read. */
  attaching: { inTurn<T>(work: () => Promise<T>): Promise<T>; settled(): Promise<void> };
  /** A saved comment or name, as typed since its last event. */
  typing: {
    type(sessionId: string, typed: Typed): void;
    changes(session: Session): WebChange[];
    save(): Promise<void>;
  };
  /** Evidence that is collected in the background. */
  evidence: {
    track(collecting: Promise<unknown>): void;
    settled(): Promise<unknown>;
    storedBytes(): Promise<number>;
  };
  /** The keys of the suggestions that the reviewer does not want. */
  dismissals: {
    read(): Promise<string[]>;
    change(change: (keys: string[]) => string[]): Promise<void>;
  };
  backups: { noteBundle(session: SessionVersion): Promise<void> };
  pictures: Pictures;
  matcher: Matcher;
  project: Project;
  folder: Folder;
  questions: Questions;
  notices: Notices;
  router: { go(page: Page): void };
}

export type SessionVersion = Pick<SessionSummary, 'sessionId' | 'updatedAtEpochMillis'>;
