<script lang="ts">
  import { modal } from '../browser/modal';
  import { useApp } from '../state/app';
  import { showBlob } from './stage/show-blob';

  const { questions } = useApp();
</script>

{#key questions.question}
  {#if questions.question}
    {const {
      title,
      message,
      list,
      text,
      pictures = [],
      cancel = 'Cancel',
      choices,
    } = $derived(questions.question)}
    <dialog
      {@attach modal}
      aria-labelledby="question-title"
      aria-describedby="question-message"
      onclose={() => questions.answer(undefined)}
    >
      <div class="stack">
        <h2 id="question-title">{title}</h2>
        <p id="question-message" class="muted">{message}</p>
        {#if list}
          <ul class="stack close">
            {#each list as entry, index (index)}<li>{entry}</li>{/each}
          </ul>
        {/if}
        {#if pictures.length > 0}
          <div class="pictures">
            {#each pictures as { label, picture } (label)}
              <figure>
                <figcaption class="muted small">{label}</figcaption>
                <img alt={label} {@attach showBlob(picture)} />
              </figure>
            {/each}
          </div>
        {/if}
        {#if text}
          <textarea
            class="code"
            readonly
            aria-label="Text to copy"
            value={text}
            onfocus={({ currentTarget }) => {
              currentTarget.setSelectionRange(0, text.length, 'backward');
              currentTarget.scrollTop = 0;
            }}></textarea>
        {/if}
        <div class="row wrap end">
          <button onclick={() => questions.answer(undefined)}>{cancel}</button>
          {#each choices as { label, answer, kind } (label)}
            <button class={kind} onclick={() => questions.answer(answer)}>{label}</button>
          {/each}
        </div>
      </div>
    </dialog>
  {/if}
{/key}

<style>
  dialog {
    width: 440px;
    overflow-wrap: anywhere;
  }

  dialog:has(textarea) {
    width: 760px;
  }

  ul {
    max-height: 40vh;
    overflow-y: auto;
  }

  .pictures {
    display: flex;
    justify-content: center;
    gap: 24px;
  }

  figure {
    min-width: 0;
    margin: 0;
  }

  img {
    max-width: 100%;
    max-height: 42vh;
    border-radius: 6px;
    box-shadow: 0 0 0 1px var(--line);
  }

  .row {
    margin-top: 8px;
  }
</style>
