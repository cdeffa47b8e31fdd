export const P = {round:1,patience:4,fresh:.3,slack:1,anyway:.3,link:.15,directed:.5,single:.3,width:4,cold:.03,hot:.45,dict:40,form:40,slot:15,name:2,followMany:.9,followOne:.3,excess:4,grow:.5};
