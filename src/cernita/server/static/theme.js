// Loaded in <head>, before the first paint. The button #theme overrides the system's choice.
{
  const root = document.documentElement;
  document.addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme").addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
      localStorage.theme = root.dataset.theme;
    });
  });
  if (["light", "dark"].includes(localStorage.theme)) root.dataset.theme = localStorage.theme;
}
