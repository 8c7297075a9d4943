// The only file that imports age, so that it can be a bundle of its own.
import { Decrypter, Encrypter, generateX25519Identity, identityToRecipient } from "age-encryption";

export interface Cipher {
  encrypt(bytes: Uint8Array): Promise<Uint8Array>;
  decrypt(bytes: Uint8Array): Promise<Uint8Array>;
}

export const generateIdentity = (): Promise<string> => generateX25519Identity();

/** Throws if the identity is not valid. Its public half is never written down, so only its holder can make a file for it. */
export async function cipherFor(identity: string): Promise<Cipher> {
  const [encrypter, decrypter] = [new Encrypter(), new Decrypter()];
  encrypter.addRecipient(await identityToRecipient(identity));
  decrypter.addIdentity(identity);
  return { encrypt: (bytes) => encrypter.encrypt(bytes), decrypt: (bytes) => decrypter.decrypt(bytes) };
}
