<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { DraftItem } from '../../../core/schema/draft';
  import type { Rect } from '../../../core/schema/node';
  import { rect } from '../../../core/screen/geometry';
  import { COMMENT_ID, PICTURE_ID, STAGE_ID } from '../../browser/focus';
  import { finishesComment, isComposing } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import AttachButton from '../../ui/item/AttachButton.svelte';
  import { placeComment } from '../../ui/stage/comment-place';
  import { onArrow } from './tools/arrow-keys';

  interface Props {
    pin: DraftItem;
    number?: number;
    readonly: boolean;
    /** Shown under the field. */
    children?: Snippet;
  }

  const { pin, number, readonly, children }: Props = $props();
  const { drafts, pins } = useApp();
  const { sketch } = pins;

  // It stays in the panel's DOM wherever it is shown, so docking keeps the focus and the tab order.
  let layout = $state.raw<{ stage: Rect; picture: Rect }>();
  let height = $state(0);

  function followStage(): (() => void) | undefined {
    const stage = document.getElementById(STAGE_ID);
    const picture = document.getElementById(PICTURE_ID);
    if (!stage || !picture) return undefined;
    const measure = (): void => {
      layout = { stage: stage.getBoundingClientRect(), picture: picture.getBoundingClientRect() };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(stage);
    observer.observe(picture);
    addEventListener('scroll', measure, true);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener('scroll', measure, true);
    };
  }

  const bounds = $derived(pin.bounds);
  const place = $derived.by(() => {
    if (!layout) return undefined;
    const { stage, picture } = layout;
    const scale = (picture.right - picture.left) / pins.tree.size.width;
    const x = (at: number): number => picture.left + at * scale;
    const y = (at: number): number => picture.top + at * scale;
    const target = rect(x(bounds.left), y(bounds.top), x(bounds.right), y(bounds.bottom));
    return placeComment(stage, picture, target, height);
  });
  const givesWay = $derived(
    place?.onPicture && (sketch.tool !== 'select' || sketch.measuring || sketch.preview),
  );

  /** All that an input method writes on the way to one word is a single step to undo. */
  let compositions = 0;
  function oninput(event: Event & { currentTarget: HTMLTextAreaElement }): void {
    const composing = event instanceof InputEvent && /Composition/.test(event.inputType);
    const run = composing ? `composition ${compositions}` : undefined;
    pins.change({ comment: event.currentTarget.value }, run);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    const command = event.ctrlKey || event.metaKey;
    if (event.key === 'Escape' && sketch.tool !== 'select') sketch.use('select');
    else if (finishesComment(event)) pins.leave();
    // An empty field has no use for the arrows, so straight after a click they change the scope.
    else if (command || pin.comment !== '' || !onArrow(pins, event)) return;
    event.preventDefault();
  }
</script>

<div
  class={['stack tight', { floating: place, givesWay }]}
  style:left={place && `${place.left}px`}
  style:top={place && `${place.top}px`}
  style:width={place && `${place.width}px`}
  style:max-height={place && `${place.maxHeight}px`}
  bind:offsetHeight={height}
  {@attach followStage}
>
  <div class="field" data-number={place && number}>
    <textarea
      id={COMMENT_ID}
      aria-label="Comment"
      placeholder={pin.wholeScreen ? 'What should change on this screen?' : 'What should change?'}
      {readonly}
      value={pin.comment}
      oncompositionstart={() => compositions++}
      {oninput}
      {onkeydown}></textarea>
    <AttachButton
      owner={{ kind: 'pin', sessionId: drafts.open?.sessionId ?? '', id: pin.draftItemId }}
      onchosen={() => pins.write(pin)}
    />
  </div>
  {@render children?.()}
</div>

<style>
  .floating {
    position: fixed;
    z-index: 4;
    padding: 8px;
    border: 1px solid var(--line);
    border-radius: 4px 14px 14px;
    background: var(--panel);
    box-shadow: var(--shadow);
    overflow-y: auto;
  }

  .givesWay {
    opacity: 0.15;
    pointer-events: none;
  }

  .field {
    position: relative;
    display: flex;
    gap: 7px;
  }

  .field[data-number]::before {
    content: attr(data-number) / '';
    flex: none;
    min-width: 22px;
    height: 22px;
    margin-top: 7px;
    border-radius: 11px;
    background: var(--pin);
    color: #fff;
    font-size: 12px;
    font-weight: 600;
    line-height: 22px;
    text-align: center;
  }

  /* Beside the pin, the comment needs all of the width. */
  .field[data-number] > :global(.icon) {
    position: absolute;
    bottom: 0;
    left: -2px;
    width: 26px;
    min-height: 26px;
  }

  textarea {
    min-width: 0;
    min-height: 60px;
  }
</style>
