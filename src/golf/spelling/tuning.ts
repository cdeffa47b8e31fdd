export const P = {round:1,patience:4,fresh:.3,slack:1,anyway:.3,link:.35,directed:.5,single:.3,width:4,cold:.08,hot:.36,dict:25,form:40,slot:30,name:3,followMany:.9,followOne:.6,excess:4,grow:.7};
