// Lights up the statements of the source that is open in a story's list of sources.
// Everything else in a report works without this script.
(() => {
  function highlight(story) {
    const voice = story.querySelector(".source[open]")?.dataset.voice;
    story.classList.toggle("focused", voice !== undefined);
    for (const element of story.querySelectorAll("[data-voice]")) {
      element.classList.toggle("lit", element.dataset.voice === voice);
    }
  }

  function closeSources(within, except) {
    for (const source of within.querySelectorAll(".source[open]")) {
      source.open = source === except;
    }
  }

  // The toggle event does not bubble, so it is caught on its way down.
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".story .source")) return;
    const story = target.closest(".story");
    if (target.open) closeSources(story, target);
    highlight(story);
  }, true);

  document.addEventListener("click", ({ target }) => {
    const key = target.closest(".story .key");
    if (!key || key.closest(".source")) return;
    const source = key.closest(".story").querySelector(`.source[data-voice="${key.dataset.voice}"]`);
    source.open = !source.open;
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") closeSources(document);
  });

  // The list of stories is shown first, so the keyboard should reach it first.
  const contents = document.querySelector(".contents");
  contents?.parentElement.prepend(contents);
})();
