// Copies the origin's storage for a checkpoint, and puts it back.

const readStorage = () => ({ origin, local: Object.entries(localStorage), session: Object.entries(sessionStorage) });

/** @param {{local: [string, string][], session: [string, string][]}} saved */
function writeStorage(saved) {
  localStorage.clear();
  for (const [key, value] of saved.local) localStorage.setItem(key, value);
  for (const [key, value] of saved.session) sessionStorage.setItem(key, value);
}
