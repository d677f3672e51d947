/**
 * Every feature that a line's score is made of, as `[prior, fitted]`. The prior is an engineer's
 * guess, and `scripts/fit-weights.js` moves it as far as the labelled cases demand. A feature is 1
 * or absent, unless its comment says what it measures.
 */
export const WEIGHT_TABLE = {
  /** The rival of every line: the source does not hold this element. */
  noSource: [-3, -3.47],

  // How the source's text fits the label.
  /** The log of an exact text's length. */
  textLength: [0.1, 0.4],
  /** No other line writes this text. */
  onlyWriter: [0.5, 0.92],
  capitals: [-0.15, -0.12],
  otherCase: [-0.9, -1.17],
  otherPunctuation: [-0.6, -0.55],
  template: [-0.05, 0.39],
  wordlessTemplate: [-0.3, -0.52],
  emptyHoles: [-0.7, -0.74],
  piece: [-0.6, -0.76],
  /** The code joins it to other pieces, and the label has more than it, or no more. */
  joinedPiece: [0.5, 0.46],
  joinedWhole: [-0.7, -0.76],
  /** Another line writes the whole label. */
  pieceOfKnownText: [-0.9, -0.9],
  /** The log of the share of the label that a template or piece writes. */
  writtenShare: [0.45, 0.75],

  // How the line uses the text.
  viewId: [1.5, 1.63],
  /** AppCompat and Material have views with this id too. */
  libraryId: [-1, -1],
  androidId: [-1.5, -1.5],
  testTag: [0.7, 0.7],
  textAsTag: [-0.9, -0.9],
  tagAsText: [-3, -3],
  otherChannel: [-1.2, -1.28],
  keyOrRoute: [-2, -2.01],
  /** It is in a handler, or an argument that sets a look or a state. */
  otherArgument: [-1.2, -1.22],
  besideDrawing: [-0.25, -0.14],
  inLogic: [-0.5, -0.64],
  /** The log of how telling a text is that no call draws. */
  shortInLogic: [1, 1.02],
  /** One word in lower case that no call draws. */
  keyLike: [-1, -1],
  inManifest: [-1.2, -1.2],

  // How surely the line means this row of a table.
  translation: [-0.02, -0.03],
  otherScope: [-1.2, -1.35],
  partialKey: [-0.2, -0.74],
  computedKey: [-0.4, -0.4],
  rowWithoutUse: [-2.5, -2.5],
  readsProperty: [0, -0.55],
  /** The log of the number of lines that read that property. */
  propertyReaders: [-0.6, -0.99],
  /** The reader names the datum's class, or it reads a plain variable of the field's name. */
  readsOwnType: [0.5, 0.24],
  readsVariable: [-1.5, -1.5],
  /** It is declared in a file that is a table of texts. */
  rowInCode: [-2, -2.01],
  declaresProperty: [-0.4, 0],

  // Whether the file is part of the app on screen.
  outsideBuild: [-3, -3],
  otherApp: [-1.9, -1.9],
  otherPlatform: [-2.5, -2.5],
  unusedLibrary: [-0.5, -0.5],
  ownFlavour: [0.2, 0.2],
  otherFlavour: [-0.35, -0.35],
  ownOrientation: [0.25, 0.25],
  otherOrientation: [-0.7, -0.73],
  qualifiedLayout: [-0.2, -0.23],
  /** By its name the file holds mock or sample data. */
  sampleData: [-1, -1],
  unusedComponent: [-0.35, -0.36],

  // What the rest of the screen says.
  /** The log of the two that follow, together. */
  support: [1, 1.62],
  /** From 0 to 1: how much of the screen the unit and its kin explain. */
  unitOnScreen: [0, 0.48],
  /** From 0 to about 2: the neighbours' lines are near, and in the same order. */
  neighboursAgree: [0, 0.84],
  /** From 0 to 1: the neighbours' labels are other arguments of this call. */
  sameCall: [1, 1.02],
  /** From 0 to 2: the labels before and after it are the texts before and after this one. */
  nextInSource: [0.25, 1.26],
  /** From 0 to 1: no other line writes this telling text, and the screen says nothing of it. */
  onlyWriterAlone: [1.2, 1.42],
  /** The log of the share of the unit's texts that are on screen. */
  unitCoverage: [1, 0.78],
  /** The log of this fit against the line's best fit with another label. */
  fitsAnotherLabel: [2, 2.06],
  closedDialog: [-0.5, -0.92],
  /** The log of how much better the line suits another node with this text. */
  suitsTwin: [-1.5, -1.6],
  inTurn: [0.4, 0.76],

  // Whether the line's element is like the node.
  bothInControl: [0.15, 0.4],
  onlyNodeInControl: [-0.15, -0.14],
  onlyLineInButton: [-0.35, -0.32],
  otherKind: [-1, -1],
  sameRole: [0.7, 0.61],
  otherRole: [-0.5, -0.52],
  hintOutsideField: [-2.5, -2.5],
  hiddenView: [-0.4, -0.43],
  shownThoughHidden: [-0.3, -0.34],
  /** The layout's element has an id that is not at or around the node, or lacks the node's. */
  otherId: [-1.5, -1.48],
  sameParentId: [0.3, 0.15],
  otherParentId: [-0.7, -0.76],
  /** From 0 to 1: the layout also has the ids that stand beside the node. */
  idsBeside: [1.5, 1.52],
  sameParentClass: [0.2, 0.29],
  otherParentClass: [-0.4, -0.45],
  inWebView: [-2, -2],
  setOnThisView: [0.4, 0.41],
  setOnOtherView: [-0.7, -0.7],

  // Several kinds of evidence for one line.
  /** The log of their sum against the best alone. */
  moreEvidence: [0.7, 0.93],
  idAndText: [0.3, 0.34],
  /** From 0 to 1: how surely another line, in a layout, declares the view. */
  layoutHasView: [-2.3, -2.34],

  // A container, found through a label in it.
  container: [-0.1, 0.05],
  containerWithId: [-1, -1],
  /** The log of how telling that label is. */
  containerLabel: [1, 0.99],

  // An element found through what it belongs to.
  insideWidget: [-1, -1.04],
  /** From 0 to 1: how surely some line writes the node's own text. */
  hasOwnLine: [-1.5, -1.49],
  insideList: [-1.5, -1.6],
  preferenceRow: [0.3, 0.41],
  /** The log of the score of the widget or row. */
  ownerScore: [1, 1],
  setsView: [-0.7, -0.72],
  setsRole: [-1.5, -1.53],
  /** The log of how surely the setter's unit is on screen. */
  setterOnScreen: [1, 1.05],

  // An element found by its position among matched neighbours.
  position: [-1.2, -1.2],
  /** The log of how well its distances agree with theirs. */
  spacing: [1, 1.26],
  noNeighbour: [-2, -2.17],
  /** The log of what rival declarations of the datum take from each other. */
  rivalData: [1, 1.32],
  /** The log of the length of a text that some line writes word for word. */
  writtenElsewhere: [-1.5, -1.28],
  drawnElsewhere: [-1, -1.05],
  looseKind: [-0.7, -0.84],
  holdsText: [-1.2, -1.19],
  fixedText: [-1.9, -2.32],
  fixedLayoutText: [-0.9, -0.92],
  sameSubject: [0.35, 0.87],
  otherSubject: [-0.55, -0.7],
  otherControl: [-0.35, -0.83],
  /** It is in one control with a label that the screen has in another. */
  inNeighboursControl: [-1.5, -1.63],
  /** The log of the share of its component's texts that are on screen. */
  componentCoverage: [1, 0.55],
  samePlaceInControl: [0.45, 1.58],
  readsDatum: [0.9, 1.55],
  echoesParameter: [-0.9, -0.67],
  wrapsComponent: [-1.2, -1.2],
  otherWindow: [-1.2, -1.26],
} satisfies Record<string, [prior: number, fitted: number]>;

/** A first line is HIGH from this probability on. The same script sets it. */
export const HIGH_PROBABILITY = 0.75;
