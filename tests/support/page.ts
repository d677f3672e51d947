// The page's own state on an in-memory database, with fakes for all that is outside the page.
import 'fake-indexeddb/auto';
import { vi } from 'vitest';
import { Attaching } from '../../src/app/state/attaching.svelte';
import { Drafts } from '../../src/app/state/drafts.svelte';
import { Evidence } from '../../src/app/state/evidence';
import { Notices } from '../../src/app/state/notices.svelte';
import { Questions } from '../../src/app/state/questions.svelte';
import { Replies } from '../../src/app/state/replies.svelte';
import { Router } from '../../src/app/state/router.svelte';
import { Saving } from '../../src/app/state/saving.svelte';
import { Sessions } from '../../src/app/state/sessions.svelte';
import { Typing } from '../../src/app/state/typing';
import { connectionStatus } from '../../src/core/connection/status';
import { addPin } from '../../src/core/draft/history';
import { PRESET_TYPES } from '../../src/core/evidence/collection';
import { elementTree } from '../../src/core/screen/elements';
import { point } from '../../src/core/screen/geometry';
import { canvasSize, treeFields } from '../../src/core/screen/screen';
import { newPin, onTap } from '../../src/core/target/placement';
import { database } from '../../src/storage/database';
import { dismissals } from '../../src/storage/dismissals';
import { annotatePhone } from '../../src/workflows/page/annotate';
import { createMatcher } from '../../src/workflows/page/matcher';
import { StepRecorder } from '../../src/workflows/page/recorder';
import { saveDraft } from '../../src/workflows/page/save';
import { NOTES_XML, png, rootsFrom, SIZE } from './fixtures';

export const APP = 'com.example.notes';

/** Holds the next call of a method. `reached` resolves once it is made. */
export function pauseAt(object, method) {
  const original = object[method];
  const gate = {};
  const opened = new Promise((resume, fail) => Object.assign(gate, { resume, fail }));
  gate.reached = new Promise((reached) => {
    object[method] = async (...args) => {
      object[method] = original;
      reached();
      await opened;
      return original.apply(object, args);
    };
  });
  return gate;
}

/** Every write to the database fails, until the returned function is called. */
export function fillDisk() {
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('No room', 'QuotaExceededError');
  });
  return () => put.mockRestore();
}

/** A screenshot. Two with the same `shows` are of one screen. */
export function frameOf(shows) {
  return { ...SIZE, blob: new Blob([png()]), shows };
}

const greyOf = async () => ({ width: 1, height: 1, data: new Uint8Array(1) });

function fakePhone() {
  const phone = {
    link: { phase: 'connected', frontPackage: APP, devices: [] },
    frame: frameOf(NOTES_XML),
    lent: false,
    get serial() {
      return phone.link.phase === 'connected' ? (phone.link.serial ?? 'PHONE1') : undefined;
    },
    get status() {
      return connectionStatus(phone.link);
    },
    lend: async () =>
      Object.assign(phone, { lent: true, link: { phase: 'released', devices: [] } }),
    takeBack: async () =>
      Object.assign(phone, { lent: false, link: { phase: 'connected', devices: [] } }),
  };
  return phone;
}

function fakeDevice() {
  const device = {
    xml: NOTES_XML,
    screenFingerprint: 'first',
    gestures: [],
    /** The slow part of a capture. */
    readTree: async () => rootsFrom(device.xml),
    async capture(listener) {
      const app = { packageName: APP, debuggable: false, installId: device.installId };
      listener({ frame: { ...frameOf(device.xml), ...device.size } });
      listener({ part: { app, fingerprint: device.screenFingerprint } });
      if (device.locked) listener({ part: { conditions: ['locked'] } });
      listener({ part: treeFields(await device.readTree()) });
      return { ...frameOf(device.xml), ...device.size };
    },
    openCapture: async (_, dump) => ({
      frame: frameOf(),
      part: dump ? treeFields(rootsFrom(await dump.text())) : {},
    }),
    framesDiffer: async (a, b) => a.shows !== b.shows,
    differsFromVideo: async () => false,
    fingerprint: async () => device.screenFingerprint,
    perform: async (gesture) => void device.gestures.push(gesture),
    front: async () => ({
      locked: device.locked ?? false,
      packageName: APP,
      keyboard: false,
      size: device.size ?? SIZE,
    }),
    launch: vi.fn(),
    launchOf: async () => ({ pid: device.pid ?? 1, link: device.link }),
    /** A test calls `device.touch` with each `GlassTouch`. */
    async watchTouches(packageName, listener) {
      device.touch = packageName === undefined ? undefined : listener;
    },
    appStatus: async () => ({ installed: true, running: true, inFront: true, locked: false }),
    collect: vi.fn(async ({ preset }) => ({
      ...{
        startedAt: 1,
        completedAt: 2,
        before: { apk: 'a', pid: 1 },
        after: { apk: 'a', pid: 1 },
      },
      readings: PRESET_TYPES[preset].map((type) => ({
        type,
        text: 'x',
        summary: 'x',
        warnings: [],
      })),
    })),
  };
  return device;
}

/**
 * @param keepsDatabase as after a reload
 * @param real ports that take the place of the fakes
 */
export async function openPage({ keepsDatabase = false, ...real } = {}) {
  const db = await database();
  if (!keepsDatabase) for (const name of db.objectStoreNames) await db.clear(name);
  let time = Date.now();
  const clock = real.clock ?? {
    now: () => ++time,
    newId: () => crypto.randomUUID(),
    pause: async (ms) => void (time += ms),
  };
  const ownership = {};
  const needs = {
    clock,
    notices: new Notices(),
    saving: new Saving(),
    sharing: { ownershipOf: (sessionId) => ownership[sessionId] },
    pictures: {
      paintOver: async (picture) => picture,
      paintBoxes: async () => new Blob(['covered']),
      readAttached: async (blob) => ({ blob, width: 40, height: 20 }),
      drawPins: async (picture) => picture,
      readColours: async () => [],
      cropPictures: async (picture, boxes) => new Map(boxes.map(([key]) => [key, picture])),
    },
  };
  const sessions = new Sessions(needs);
  const phoneSide = {
    ...{ clock, device: fakeDevice(), phone: fakePhone() },
    matcher: createMatcher({
      changedPixels: async (_, boxes) => boxes.map(() => 0),
      greyOf,
      readColours: (...args) => needs.pictures.readColours(...args),
      readPixels: async () => undefined,
    }),
    ...real,
  };
  const page = {
    ...{ ...needs, ...phoneSide, sessions, ownership },
    recorder: new StepRecorder(phoneSide),
    drafts: new Drafts({ ...needs, sessions }),
    replies: new Replies({ ...needs, sessions }),
    typing: new Typing({ ...needs, sessions }),
    dismissals,
    attaching: new Attaching(),
    evidence: new Evidence(),
    questions: new Questions(),
    router: new Router(),
    backups: { noteBundle: async () => {} },
    project: {
      refresh: async () => {},
      settled: async () => {},
      covers: () => false,
      follow: vi.fn(),
      otherApp: vi.fn(),
      takeAppIndex: vi.fn(),
    },
    folder: {
      agentMayUsePhone: true,
      share: vi.fn(async () => {}),
      shares: () => false,
      evidenceBytes: async () => 0,
    },

    pin([x, y], comment) {
      const { workspaceId, screen } = page.drafts.open;
      const pin = newPin(
        clock.newId(),
        onTap(point(x, y), elementTree(screen.roots, canvasSize(screen))),
      );
      page.drafts.update(workspaceId, (draft) => addPin(draft, { ...pin, comment }));
    },
    /** Opens a draft on the phone's screen, with these pins. */
    async annotate(...pins) {
      await annotatePhone(page);
      await page.drafts.captured;
      for (const pin of pins) page.pin(...pin);
      await page.drafts.flush();
      return page.drafts.open;
    },
    /** Saves a screen with these pins, and returns its session. */
    async review(...pins) {
      await page.annotate(...pins);
      await saveDraft(page, 'close');
      return sessions.current;
    },
    /** Presses a button of the next question. With no label, it backs out. */
    async answer(label) {
      const { choices } = await vi.waitUntil(() => page.questions.question);
      page.questions.answer(choices.find((choice) => choice.label === label)?.answer);
    },
    told: () => page.notices.shown.map(({ text }) => text),
  };
  await sessions.restore();
  await Promise.all([page.drafts.restore(), page.typing.restore(), page.replies.restore()]);
  return page;
}
